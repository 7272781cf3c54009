chain_sources = files(
  'builder.c',
  'chain.c',
  'config.c',
  'config_edit.c',
  'config_read.c',
  'config_write.c',
  'encoding.c',
  'json.c',
  'json_scan.c',
  'json_write.c',
  'names.c',
  'number.c',
  'rewriter.c',
  'schema.c',
  'spec.c',
  'values.c',
)
library_sources += chain_sources

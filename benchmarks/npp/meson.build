# NPP is only ever linked here.
if not with_cuda or cuda_emulated or not cc.has_header('nppi.h', dependencies: cuda_headers)
  subdir_done()
endif
npp = []
foreach name : ['nppc', 'nppial', 'nppicc', 'nppidei', 'nppif', 'nppig', 'nppim', 'nppitc']
  npp += cc.find_library(name, dirs: cuda_library_folders, required: false, disabler: true)
endforeach
executable(
  'npp_peer',
  'agreement.c', 'grey_ways.c', 'job_ways.c', 'npp_peer.c', 'request.c', 'rgba_ways.c', 'rivals.c',
  'rows.c',
  dependencies: [stand, cuda_dependency, npp],
)

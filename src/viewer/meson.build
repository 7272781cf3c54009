viewer_dependency = declare_dependency(sources: files('viewer.c'))

tenon_layer(base
  SOURCES allocation.cpp descriptor.cpp diagnostic.cpp file_appender.cpp files.cpp installer.cpp iso_time.cpp linux_calls.cpp
          memory_limit.cpp modules.cpp open_file.cpp process.cpp scratch_folder.cpp standard_streams.cpp wording.cpp
  PRIVATE TBB::tbbmalloc ${CMAKE_DL_LIBS})

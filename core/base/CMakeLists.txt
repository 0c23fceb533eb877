tenon_layer(base
  SOURCES diagnostic.cpp file_appender.cpp files.cpp installer.cpp iso_time.cpp memory_limit.cpp platform.cpp process.cpp
          scratch_folder.cpp standard_streams.cpp wording.cpp
  PRIVATE TBB::tbbmalloc ${CMAKE_DL_LIBS})

tenon_layer(exec SOURCES meter.cpp scheduler.cpp workers.cpp PUBLIC tenon_table PRIVATE TBB::tbb)

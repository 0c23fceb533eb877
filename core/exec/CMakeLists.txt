tenon_layer(exec SOURCES scheduler.cpp workers.cpp PUBLIC tenon_table PRIVATE TBB::tbb)

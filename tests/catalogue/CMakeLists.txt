tenon_test(catalogue tenon_workspace)
tenon_test(stand_ins tenon_workspace)

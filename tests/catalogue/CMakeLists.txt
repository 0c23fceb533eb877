tenon_test(catalogue tenon_workspace)

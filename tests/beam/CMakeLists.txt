tenon_test(export tenon_workspace)

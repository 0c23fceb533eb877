tenon_test(expression tenon_expr)
target_sources(expression_test PRIVATE outcomes.cpp)

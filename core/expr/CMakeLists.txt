tenon_layer(expr SOURCES binder.cpp evaluator.cpp expression.cpp functions.cpp lexer.cpp parser.cpp plain_python.cpp python_exceptions.cpp refusals.cpp
                         row_errors.cpp typing.cpp
            PUBLIC tenon_table PRIVATE FastFloat::fast_float ICU::uc simdjson::simdjson)

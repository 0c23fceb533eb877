tenon_find(re2 CONFIG)
add_library(tenon_re2 MODULE re2_module.cpp)
target_link_libraries(tenon_re2 PRIVATE tenon_options re2::re2)
set_target_properties(tenon_re2 PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon CXX_VISIBILITY_PRESET hidden
                                           INSTALL_RPATH "$ORIGIN/.." INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tenon_re2 DESTINATION lib/tenon)

tenon_layer(expr
  SOURCES arguments.cpp binder.cpp date_reading.cpp date_spelling.cpp evaluator.cpp expression.cpp format_spec.cpp
          format_template.cpp format_typing.cpp functions.cpp lexer.cpp nested_typing.cpp parser.cpp plain_python.cpp
          python_exceptions.cpp refusals.cpp regex.cpp regex_functions.cpp regex_syntax.cpp row_errors.cpp typing.cpp
  PUBLIC tenon_table
  PRIVATE FastFloat::fast_float ICU::uc simdjson::simdjson)
add_dependencies(tenon_expr tenon_re2)

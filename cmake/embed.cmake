# tenon_embed(TARGET FILE...) lets the target's sources take a text file as a string literal:
#   constexpr std::string_view kText =
#   #include "resources/folder/file.inc"
#   ;
function(tenon_embed target)
  foreach(file ${ARGN})
    set(source ${PROJECT_SOURCE_DIR}/${file})
    file(READ ${source} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

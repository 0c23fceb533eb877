# Makes ${build}/${name}.tar.gz: Tenon with all that it takes from the conda environment ${environment}.
# It keeps that environment's layout, in which libraries and plugins already find each other by relative paths.
cmake_minimum_required(VERSION 3.28...4.3)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(stage ${build}/archive/${name})
file(REAL_PATH ${environment} environment)
if(NOT EXISTS ${environment}/conda-meta)
  message(FATAL_ERROR "The archive takes its libraries from the project's own environment. Run ./dev package.")
endif()

# Copies files or folders of the environment to the same place in the archive.
function(bundle)
  foreach(path ${ARGN})
    cmake_path(GET path PARENT_PATH folder)
    file(COPY ${environment}/${path} DESTINATION ${stage}/${folder} FOLLOW_SYMLINK_CHAIN)
  endforeach()
  set(bundled ${bundled} ${ARGN} PARENT_SCOPE)
endfunction()

# The system supplies the C library, and nothing else.
function(bundle_libraries)
  file(GLOB_RECURSE plugins RELATIVE ${stage} ${stage}/lib/qt6/plugins/*.so)
  list(TRANSFORM plugins PREPEND ${environment}/)
  file(GLOB modules ${build}/lib/tenon/*.so)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${build}/bin/tenon ${build}/bin/tenon-editor
       MODULES ${modules} ${plugins}
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so" RESOLVED_DEPENDENCIES_VAR libraries)
  list(TRANSFORM libraries REPLACE ".*/" "lib/")
  bundle(${libraries})
  set(bundled ${bundled} PARENT_SCOPE)
endfunction()

# Copies the licences of each package that gave a file, into a folder that names its version.
function(bundle_licences)
  file(GLOB records ${environment}/conda-meta/*.json)
  foreach(record ${records})
    file(READ ${record} json)
    foreach(path ${bundled})
      string(FIND "${json}" "\"${path}" at)
      if(at GREATER -1)
        string(JSON package GET "${json}" extracted_package_dir)
        cmake_path(GET record STEM LAST_ONLY version)
        file(GLOB licences ${package}/info/licenses/*)
        string(JSON licence GET "${json}" license)
        file(COPY ${licences} DESTINATION ${stage}/share/doc/tenon/licences/${version})
        file(APPEND ${stage}/share/doc/tenon/licences/index.txt "${version}: ${licence}\n")
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

file(REMOVE_RECURSE ${build}/archive)
execute_process(COMMAND ${CMAKE_COMMAND} --install ${build} --prefix ${stage} --strip OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
foreach(program tenon tenon-editor)
  file(RPATH_SET FILE ${stage}/bin/${program} NEW_RPATH "$ORIGIN/../lib")
endforeach()
file(GLOB modules ${stage}/lib/tenon/*.so)
foreach(module ${modules})
  file(RPATH_SET FILE ${module} NEW_RPATH "$ORIGIN/..")
endforeach()
file(COPY ${here}/qt.conf DESTINATION ${stage}/libexec)
file(RENAME ${stage}/bin/tenon-editor ${stage}/libexec/tenon-editor)
file(COPY ${here}/tenon-editor DESTINATION ${stage}/bin)
file(COPY ${here}/fonts.conf DESTINATION ${stage}/fonts)

set(plugins platforms/libqxcb.so platforms/libqwayland.so platforms/libqoffscreen.so
            wayland-shell-integration/libxdg-shell.so wayland-decoration-client platforminputcontexts platformthemes
            iconengines imageformats/libqsvg.so)
list(TRANSFORM plugins PREPEND lib/qt6/plugins/)
bundle(${plugins} fonts/DejaVuSans.ttf share/X11/locale share/xkeyboard-config-2 share/qt6/translations/qtbase_zh_CN.qm)
bundle_libraries()
bundle_licences()

execute_process(COMMAND tar --create --gzip --owner=0 --group=0 --file ${build}/${name}.tar.gz ${name}
                WORKING_DIRECTORY ${build}/archive COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${build}/archive)
message(STATUS "Made ${build}/${name}.tar.gz")

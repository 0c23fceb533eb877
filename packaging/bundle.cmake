# Fills ${stage} with Tenon and all that it takes from ${environment}, and lists the latter in ${bundled}.
# It keeps that environment's layout, in which libraries and plugins already find each other by relative paths.

# Copies files or folders of the environment to the same place in the stage.
function(bundle)
  foreach(path ${ARGN})
    cmake_path(GET path PARENT_PATH folder)
    file(COPY ${environment}/${path} DESTINATION ${stage}/${folder} FOLLOW_SYMLINK_CHAIN)
  endforeach()
  set(bundled ${bundled} ${ARGN} PARENT_SCOPE)
endfunction()

run(${CMAKE_COMMAND} --install ${build} --prefix ${stage} --strip)
foreach(program tenon tenon-editor)
  file(RPATH_SET FILE ${stage}/bin/${program} NEW_RPATH "$ORIGIN/../lib")
endforeach()
file(GLOB modules ${stage}/lib/tenon/*.so)
foreach(module ${modules})
  file(RPATH_SET FILE ${module} NEW_RPATH "$ORIGIN/..")
endforeach()
file(COPY ${here}/qt.conf ${extras}/bin/micromamba DESTINATION ${stage}/libexec)
file(RENAME ${stage}/bin/tenon-editor ${stage}/libexec/tenon-editor)
file(COPY ${here}/tenon-editor DESTINATION ${stage}/bin)
file(COPY ${here}/fonts.conf DESTINATION ${stage}/fonts)

set(plugins platforms/libqxcb.so platforms/libqwayland.so platforms/libqoffscreen.so
            wayland-shell-integration/libxdg-shell.so wayland-decoration-client platforminputcontexts platformthemes
            iconengines imageformats/libqsvg.so)
list(TRANSFORM plugins PREPEND lib/qt6/plugins/)
bundle(${plugins} fonts/DejaVuSans.ttf share/X11/locale share/xkeyboard-config-2 share/qt6/translations/qtbase_zh_CN.qm)

# The system supplies the C library, and nothing else.
file(GLOB_RECURSE plugins RELATIVE ${stage} ${stage}/lib/qt6/plugins/*.so)
list(TRANSFORM plugins PREPEND ${environment}/)
file(GLOB modules ${build}/lib/tenon/*.so)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${build}/bin/tenon ${build}/bin/tenon-editor MODULES ${modules} ${plugins}
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so" RESOLVED_DEPENDENCIES_VAR libraries)
list(TRANSFORM libraries REPLACE ".*/" "lib/")
foreach(library ${libraries})
  file(COPY_FILE ${environment}/${library} ${stage}/${library})
endforeach()
list(APPEND bundled ${libraries})

# The compiler's libraries alone come with debugging data.
run(${CMAKE_STRIP} ${stage}/lib/libstdc++.so.6 ${stage}/lib/libgcc_s.so.1)

tenon_layer(commands SOURCES beam.cpp check.cpp console.cpp explain.cpp explain_json.cpp explain_text.cpp export.cpp join.cpp
            preview.cpp progress_bar.cpp run.cpp step_choice.cpp table.cpp test.cpp
            PUBLIC tenon_engine PRIVATE ICU::uc nlohmann_json::nlohmann_json)

add_executable(tenon main.cpp self_description.cpp)
target_link_libraries(tenon PRIVATE tenon_commands CLI11::CLI11)
target_compile_definitions(tenon PRIVATE TENON_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise. No lower, since the linker gives the whole program this target's copies of templates.
target_compile_options(tenon PRIVATE -O1)
set_target_properties(tenon PROPERTIES UNITY_BUILD ON)

tenon_layer(launch SOURCES beam_command.cpp beam_errors.cpp beam_tools.cpp java_services.cpp output_watch.cpp
            PUBLIC tenon_transforms PRIVATE nlohmann_json::nlohmann_json)
tenon_embed(tenon_launch resources/beam/JoinService.java resources/beam/pom.xml)

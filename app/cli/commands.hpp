// The subcommands, each in a file of its own. They return the process's exit code.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/memory_limit.hpp"
#include "core/launch/beam_runner.hpp"

namespace tenon::cli {

inline constexpr int kDone = 0;
inline constexpr int kBadInput = 1;
inline constexpr int kBadUsage = 2;
inline constexpr int kInterrupted = 130;

struct PipelineArguments {
  std::string file;
  std::string base;
  int threads = 0;
  MemoryLimit memory;
  std::map<std::string, std::string> variables;
  bool isTrusted = false;
  bool agreesToInstall = false;
  std::filesystem::path python;
};

struct PreviewArguments {
  std::string node;
  std::size_t limit = 20;
  std::string format = "table";
};

struct JoinArguments {
  std::vector<std::string> files;
  std::vector<std::string> keys;
  std::vector<std::string> readerOptions;
  std::string type = "inner";
  std::string output;
  std::string format;
  std::string save;
  int threads = 0;
  MemoryLimit memory;
};

struct CheckArguments {
  std::string format = "text";
  bool againstBeam = false;
  bool withoutJava = false;
  bool fixes = false;
};

struct EnvironmentArguments {
  std::vector<BeamRunner> runners;
  bool javaSteps = false;
  std::string version;
  std::vector<std::string> packages;
  bool agreesToInstall = false;
};

int run(const PipelineArguments& pipeline);
int runOnBeam(const PipelineArguments& pipeline, const BeamSettings& settings);
int exportPipeline(const PipelineArguments& pipeline, const BeamSettings& settings,
                   const std::string& output);
int beamEnvironment(const EnvironmentArguments& arguments);
int preview(const PipelineArguments& pipeline, const PreviewArguments& arguments);
int check(const PipelineArguments& pipeline, const CheckArguments& arguments);
int explain(const PipelineArguments& pipeline, const std::string& node, const std::string& format);
int test(const PipelineArguments& pipeline, const std::vector<std::string>& names);
int join(const JoinArguments& arguments);

}  // namespace tenon::cli

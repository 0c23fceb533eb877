// The subcommands, each in a file of its own. They return the process's exit code.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tenon::cli {

inline constexpr int kDone = 0;
inline constexpr int kBadInput = 1;
inline constexpr int kBadUsage = 2;
inline constexpr int kInterrupted = 130;

struct PipelineArguments {
  std::string file;
  std::string base;
  int threads = 0;
};

struct PreviewArguments {
  std::string node;
  std::size_t limit = 20;
  std::string format = "table";
};

struct JoinArguments {
  std::vector<std::string> files;
  std::vector<std::string> keys;
  std::string type = "inner";
  std::string output;
  std::string format;
  std::string save;
  int threads = 0;
};

int run(const PipelineArguments& pipeline);
int preview(const PipelineArguments& pipeline, const PreviewArguments& arguments);
int check(const PipelineArguments& pipeline, const std::string& format);
int explain(const PipelineArguments& pipeline, const std::string& node, const std::string& format);
int join(const JoinArguments& arguments);

}  // namespace tenon::cli

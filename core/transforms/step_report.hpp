// What binding tells a person about one step.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/io/input_files.hpp"
#include "core/io/table.hpp"
#include "core/pipeline/join_config.hpp"
#include "core/table/schema.hpp"
#include "core/transforms/outputs.hpp"

namespace tenon {

enum class StepState : std::uint8_t {
  Ready,
  Broken,    ///< It has an error of its own.
  Waiting,   ///< A step before it is Broken or BeamOnly.
  BeamOnly,  ///< Tenon keeps it but cannot run it.
};

struct JoinOutline {
  struct Stage {
    std::size_t input = 0;  ///< The position in Step::inputs that this stage adds.
    JoinKind kind = JoinKind::Inner;
    std::vector<std::pair<JoinKey, JoinKey>> links =
        {};  ///< A key of the rows so far, and one of the added input.
  };
  struct Output {
    std::size_t input = 0;
    std::string field;
    std::string name;  ///< After renames, and suffixes on clashes.
  };
  std::vector<Stage> stages;  ///< In the order they run, after the first input.
  std::vector<Output> outputs;
  bool isWindowed = false;  ///< Rows match only within a window, and there is no insight into its keys.
};

struct StepReport {
  StepState state = StepState::Ready;
  std::optional<Schema> schema;  ///< Known when Ready. A writer has its input's.
  std::string waitingFor;        ///< When Waiting: the name of the step at the root of it.
  std::string summary;           ///< A few words for the node: a file's name, a condition, a join's kind.
  std::optional<JoinOutline> join;
  std::filesystem::path inputFile;  ///< A reader's, or the first of several, even if it is missing or bad.
  InputFiles inputs;                ///< All of them. The rows can change only with its `files` or `folders`.
  std::vector<Finding> findings;    ///< Those that hold for all its files.
  std::vector<Disagreement> disagreements;
  std::vector<TaggedOutput> outputs;
};

}  // namespace tenon

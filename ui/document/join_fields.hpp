// A Join's `fields` as a table: every column of every input, kept or not, and the name it leaves under.
#pragma once

#include "core/engine/engine.hpp"

namespace tenon::ui {

struct JoinColumn {
  std::size_t input = 0;
  std::string field;
  std::string name;      ///< In the output; empty if the column is left out.
  bool clashes = false;  ///< An earlier column had its name, so Beam's suffix was added.
  bool missing = false;  ///< `fields` names it, but the input has no such column.
  bool operator==(const JoinColumn&) const = default;
};

/// What is known around a Join. A half-finished one has no outline, and an input's schema may be unknown.
struct JoinSurroundings {
  std::vector<const Schema*> inputs;
  const JoinOutline* outline = nullptr;
};

/// The columns that leave the Join, in order.
std::vector<JoinColumn> keptColumns(const JoinConfig& config, const JoinSurroundings& join);

/// Grouped by input. Those that are kept stand in the order they leave in, and the others where their input
/// has them.
std::vector<JoinColumn> joinColumns(const JoinConfig& config, const JoinSurroundings& join);

/// Makes `column` leave under `name`, or leaves it out if that is empty. The other columns keep their order.
void nameJoinColumn(JoinConfig& config, const JoinSurroundings& join, const JoinColumn& column,
                    const std::string& name);

/// Keeps a column under its own name, or as `alias_name` if that is taken.
void keepJoinColumn(JoinConfig& config, const JoinSurroundings& join, const Step& step,
                    const JoinColumn& column);

/// The same for all columns of an input, or leaves them all out. Either way, those that it has lost go.
void keepAllJoinColumns(JoinConfig& config, const JoinSurroundings& join, const Step& step, std::size_t input,
                        bool keep);

/// Gives each column that would get a number for a suffix the name `alias_name`, from `firstInput` on.
void nameClashes(JoinConfig& config, const JoinSurroundings& join, const Step& step,
                 std::size_t firstInput = 0);

/// Puts `column` where `target` is. Both are kept columns of one input.
void moveJoinColumn(JoinConfig& config, const JoinSurroundings& join, const JoinColumn& column,
                    const JoinColumn& target);

/// The names that leave the Join, in order.
std::vector<std::string> joinOutputNames(const JoinConfig& config, const JoinSurroundings& join);

}  // namespace tenon::ui

// All that a node shows of its step, as plain values.
#pragma once

#include <QCoreApplication>

#include "ui/canvas/node_progress.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

struct NodeFace {
  Q_DECLARE_TR_FUNCTIONS(NodeFace)

 public:
  struct Port {
    std::optional<std::size_t> slot;  ///< Nothing for the port that takes one more input.
    QString letter;
    bool wired = false;
    bool operator==(const Port&) const = default;
  };

  /// One that has a tag. Each takes a line under the status.
  struct Output {
    std::string tag;
    bool holdsErrors = false;
    std::optional<std::uint64_t> rows = std::nullopt;
    bool previewed = false;

    bool operator==(const Output&) const = default;
  };

  static NodeFace of(const Step& step, std::vector<Output> outputs, const LiveResults& results,
                     const NodeProgress& progress);
  /// All but the name, in lines, for a tooltip or a screen reader.
  QString description() const;
  bool operator==(const NodeFace&) const = default;

  std::string type;
  QString summary;
  QString status;  ///< The row count, or what stands in its way.
  Role statusRole = Role::Muted;
  bool stale = false;
  bool blocked =
      false;  ///< The status says what the step itself lacks or gets wrong, and may take several lines.
  std::optional<int> percent;  ///< Of the work under way.
  QString badge;               ///< An icon's name, or empty.
  Role badgeRole = Role::Muted;
  QString problems;  ///< Each with its remedy, one to a line.
  std::vector<Port> inputs;
  std::vector<Output> outputs;
  bool hasOutput = true;  ///< A main one.
  bool closedComposite = false;
};

}  // namespace tenon::ui

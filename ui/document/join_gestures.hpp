// What the Join's form does to its step. Each call is one undo step.
#pragma once

#include <QCoreApplication>
#include <array>

#include "ui/document/join_fields.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Two columns that must be equal. An equality over more inputs is several links.
using JoinLink = std::array<JoinKey, 2>;

std::vector<JoinLink> joinLinks(const JoinConfig& config);

/// For each input, whether it is listed as keeping its unmatched rows.
std::vector<bool> keptInputs(const JoinConfig& config, std::size_t inputCount);

/// The one word that says what the config does, if there is one.
std::optional<JoinKind> plainKind(const JoinConfig& config, std::size_t inputCount);

class JoinGestures {
  Q_DECLARE_TR_FUNCTIONS(JoinGestures)

 public:
  JoinGestures(PipelineDocument& document, std::string step) : document_(document), step_(std::move(step)) {}

  /// As much of the config as is well formed.
  JoinConfig config() const;

  Outcome setKind(JoinKind kind);
  Outcome keepUnmatched(std::size_t input, bool keep);
  Outcome renameAlias(std::size_t input, const std::string& alias);
  /// An index past the last link adds one.
  Outcome setLink(std::size_t index, JoinLink link);
  Outcome removeLink(std::size_t index);
  /// A column whose name is taken comes back as `alias_name`.
  Outcome keepColumn(const JoinSurroundings& join, const JoinColumn& column, bool keep);
  Outcome renameColumn(const JoinSurroundings& join, const JoinColumn& column, const std::string& name);

 private:
  Outcome edit(const QString& title, const std::function<void(JoinConfig&, const Step&)>& change);

  PipelineDocument& document_;
  std::string step_;
};

}  // namespace tenon::ui

// What the Join's form does to its step. Each call is one undo step.
#pragma once

#include <QCoreApplication>
#include <array>

#include "core/insight/join_insight.hpp"
#include "core/pipeline/expectations.hpp"
#include "ui/document/join_fields.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Two columns that must be equal. An equality over more inputs is several links.
using JoinLink = std::array<JoinKey, 2>;

std::vector<JoinLink> joinLinks(const JoinConfig& config);
std::vector<JoinLink> linksOf(const KeySuggestion& key);

bool isSameColumn(const JoinKey& a, const JoinKey& b);
bool linkUses(const JoinLink& link, const JoinKey& column);
/// In either direction.
bool hasLink(const std::vector<JoinLink>& links, const JoinLink& link);
/// Those between these two inputs.
std::vector<JoinLink> linksBetween(std::vector<JoinLink> links, std::size_t first, std::size_t second);

/// For each input, the first input that links lead to from it.
std::vector<std::size_t> linkedGroups(const std::vector<JoinLink>& links, std::size_t inputCount);

/// Adds the keys that are clearly best between inputs that no links connect yet, and returns their links.
std::vector<JoinLink> addClearKeys(JoinConfig& config, const KeySuggestions& found, std::size_t inputCount);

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
  Outcome addLink(const JoinLink& link);
  Outcome removeLink(std::size_t index);
  Outcome unlinkColumn(const JoinKey& column);
  /// It takes the place of the links between its two inputs.
  Outcome useKey(const KeySuggestion& key);
  Outcome useClearKeys(const KeySuggestions& found);
  Outcome moveInput(std::size_t input, std::size_t place);
  Outcome expect(const Expectation& expectation, bool isExpected);
  Outcome keepAllColumns(const JoinSurroundings& join, std::size_t input, bool keep);
  Outcome renameClashes(const JoinSurroundings& join);
  /// Beam groups a Join's columns by input, so a move among another input's adds a MapToFields, and selects
  /// it.
  Outcome moveColumn(const JoinSurroundings& join, const JoinColumn& column, const JoinColumn& target);
  /// A column whose name is taken comes back as `alias_name`.
  Outcome keepColumn(const JoinSurroundings& join, const JoinColumn& column, bool keep);
  Outcome renameColumn(const JoinSurroundings& join, const JoinColumn& column, const std::string& name);

 private:
  Outcome edit(const QString& title, const std::function<void(JoinConfig&, const Step&)>& change);

  PipelineDocument& document_;
  std::string step_;
};

}  // namespace tenon::ui

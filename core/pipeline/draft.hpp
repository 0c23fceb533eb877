// A pipeline under edit. Wires here point at members, not at names, so a gesture only says what reads what;
// `finish` then works out the names, and whether each chain can stay one.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "core/pipeline/edits.hpp"
#include "core/pipeline/step_names.hpp"

namespace tenon {

struct DraftMember {
  yaml::Node node;
  References inputs;
  Section section = Section::Transforms;
  bool removed = false;
  const Member* original = nullptr;      ///< Null for a new one.
  const Document* copiedFrom = nullptr;  ///< With `copied`, whose comments and layout a new one takes.
  const Member* copied = nullptr;
  bool takesCommentsAbove = false;  ///< Not where the original stays, or a cut leaves them behind.
  std::optional<Position> position;
};

struct DraftScope {
  std::deque<DraftMember> members;  ///< Those of the document, at their old positions, and then new ones.
  std::vector<std::size_t> order;   ///< In which they are to be written.
  References outputs;
  bool chained = false;
  bool mayStayChain = true;
};

/// Borrows the document.
class Draft {
 public:
  explicit Draft(const Document& document);

  const Document& document() const { return document_; }
  StepNames& names() { return names_; }
  yaml::Node& root() { return root_; }
  DraftScope& scope(std::size_t scope) { return scopes_[scope]; }
  DraftMember& member(Place place) { return scopes_[place.scope].members[place.member]; }
  /// The map of the pipeline or composite.
  yaml::Node& scopeNode(std::size_t scope);

  /// Last in the scope's `transforms`, or just before a member.
  Place add(std::size_t scope, DraftMember member, std::optional<std::size_t> before = std::nullopt);

  /// The whole new tree. The draft is then spent.
  yaml::Node finish();

 private:
  Place add(std::size_t scope, const Member& original);
  bool isRemoved(std::size_t scope);
  yaml::Node withEditorData(std::unique_ptr<Document> result);

  const Document& document_;
  yaml::Node root_;
  StepNames names_;
  std::vector<DraftScope> scopes_;
};

Edits editGraph(const Document& document, const std::function<void(Draft&)>& change);

}  // namespace tenon

#include "core/pipeline/test_members.hpp"

#include <set>

#include "core/pipeline/expansion.hpp"

namespace tenon {

NameIndex indexForTests(const Document& document) {
  NameIndex index;
  const std::vector<Member>& members = document.scopes[0].members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    std::set<std::string> words{std::string(members[i].node->textOf("type"))};
    words.insert_range(referenceNames(*members[i].node));
    for (const std::string& word : words) index[word].push_back(i);
  }
  return index;
}

std::string typeAsWritten(const Document& document, const Member& member) {
  const yaml::Node* written = document.expansion && !isReadOnly(document)
                                  ? yaml::findPath(document.expansion->written->root, member.path)
                                  : nullptr;
  const bool isKnown =
      written != nullptr && written->find("type") != nullptr && !written->find("type")->templated;
  return std::string((isKnown ? written : member.node)->textOf("type"));
}

}  // namespace tenon

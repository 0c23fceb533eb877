#include "core/pipeline/test_subject.hpp"

#include <set>

#include "core/pipeline/test_members.hpp"
#include "core/pipeline/test_specs.hpp"

namespace tenon {
namespace {

StepId stepOfMember(const Document& document, std::size_t member) {
  const std::vector<Input> rows = followReference(document, 0, {.member = member});
  if (rows.size() != 1 || !rows[0].step)
    refuseTest(*document.member({0, member}).node, "This composite does not give one table.",
               "Write the test by hand, under 'tests'.");
  return *rows[0].step;
}

std::string nameForTests(const NameIndex& index, const Member& member) {
  for (const std::string& name : referenceNames(*member.node))
    if (index.at(name).size() == 1 && !name.contains('.')) return name;
  refuseTest(*member.node,
             "A test cannot tell this " + std::string(member.node->textOf("type")) + " from another step.",
             "Give it a name of its own.");
}

}  // namespace

TestSubject testSubject(const Document& document, StepId step,
                        const std::function<bool(const Step&)>& needsMock) {
  Place place = document.steps[step].place;
  while (const std::optional<Place> around = document.scopes[place.scope].parent) place = *around;
  if (stepOfMember(document, place.member) != step)
    refuseTest(*document.steps[step].node, "A test cannot name a step inside a composite.",
               "Test the step that gives the composite's rows.");

  const std::vector<Member>& members = document.scopes[0].members;
  const auto isMocked = [&](const Member& member) {
    if (!member.inputs.list.empty()) return member.step && needsMock(document.steps[*member.step]);
    return typeAsWritten(document, member) != "Create";
  };
  std::set<std::size_t> upstream{place.member};
  for (std::vector<std::size_t> open{place.member}; !open.empty();) {
    const Member& member = members[open.back()];
    open.pop_back();
    for (const Reference& input : member.inputs.list)
      if (!isMocked(member) && input.member && upstream.insert(*input.member).second)
        open.push_back(*input.member);
  }

  const NameIndex index = indexForTests(document);
  TestSubject subject{nameForTests(index, members[place.member])};
  for (const std::size_t i : upstream)
    if (isMocked(members[i]))
      subject.sources.emplace_back(nameForTests(index, members[i]), stepOfMember(document, i));
  return subject;
}

}  // namespace tenon

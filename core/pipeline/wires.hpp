// Wiring the members of a draft, by the rules that `connect` states.
#pragma once

#include <optional>

#include "core/pipeline/draft.hpp"

namespace tenon {

/// How a member of `scope` can name a step's rows: directly, or by a composite's input or output.
std::optional<Reference> findReference(const Document& document, StepId from, std::size_t scope);

/// The same, but refuses where there is no way.
Reference referenceTo(const Document& document, StepId from, std::size_t scope);

/// Which of its member's references a step's input is. Refuses one that stands for several steps.
std::size_t referenceAt(const Document& document, StepId step, std::size_t slot);

/// A Join or Flatten gains an input; any other member has its inputs replaced.
void addWire(Draft& draft, Place to, Reference source);

/// Keeps the alias.
void replaceWire(Draft& draft, Place to, std::size_t reference, Reference source);

/// Drops the references for which `survivor` gives nothing, except that a Join keeps their aliases.
void rewire(References& references, bool keepsAliases,
            const std::function<std::optional<Reference>(const Reference&)>& survivor);

bool isJoin(const yaml::Node& transform);

}  // namespace tenon

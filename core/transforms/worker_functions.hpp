// Binds the Python that Tenon has no native form of.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// Reports what is wrong with the keys of a map that holds code. Returns whether they are fine.
bool checkCodeKeys(Binding& binding, const yaml::Node& node);

/// `node` is as Binding::computation takes it, and `refusal` says why it is not native, if it might have
/// been. Without a result, the step has an error, or waits for trust or for its type.
std::optional<Computation> bindInWorker(Binding& binding, const yaml::Node& node, Binding::Use use,
                                        const std::string& refusal = {});

}  // namespace tenon

// The border of core/: no exception goes further, so that the editor never loses work to one.
#pragma once

#include "core/run/runner.hpp"

namespace tenon {

template <class Action>
std::expected<std::invoke_result_t<Action>, Diagnostics> guarded(Action action) {
  const auto error = [](std::string code, std::string message, std::string remedy) {
    return std::unexpected(
        Diagnostics{{.code = std::move(code), .message = std::move(message), .remedy = std::move(remedy)}});
  };
  try {
    return action();
  } catch (const Failure& failure) {
    return std::unexpected(Diagnostics{failure.diagnostic});
  } catch (const Obstructed& obstructed) {
    return std::unexpected(obstructed.obstacles);
  } catch (const std::bad_alloc&) {
    return error(
        "out-of-memory", "There is not enough memory.",
        "Set a lower --memory, so that rows go to disk sooner. In the editor, see Pipeline > Memory.");
  } catch (const std::exception& other) {
    return error("internal-error", std::string("Tenon failed: ") + other.what() + ".",
                 "Please report this, with the pipeline.");
  }
}

template <class T>
Result<T> withFirstError(std::expected<T, Diagnostics> outcome) {
  return std::move(outcome).transform_error([](const Diagnostics& errors) { return errors.front(); });
}

/// The answer to one question, from a Runner made for it.
template <class Question>
auto ask(const Request& request, Caches& caches, Question question, std::optional<StepId> onlyFor = {}) {
  return withFirstError(guarded([&] {
    Runner runner(request, caches, Runner::Purpose::Look, onlyFor);
    return question(runner);
  }));
}

}  // namespace tenon

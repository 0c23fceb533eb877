// What binding knows of Python during one request: whether code may run, the workers that run it, and the
// types that have been found from its values.
//
// Binding reads no rows, so a function of no stated type leaves its step waiting. The runner then finds the
// type, tells the host, and binds again.
#pragma once

#include "core/python/function.hpp"

namespace tenon {

class PythonHost {
 public:
  /// A function that binding has met.
  struct Use {
    std::shared_ptr<const python::Function> function;
    std::optional<Result<python::ResultType>> type;  ///< Nothing while it is to be found.
  };
  using Trust = std::function<bool(const CodePiece&)>;

  PythonHost(std::shared_ptr<python::WorkerPool> workers, Trust trusts, python::Memory memory)
      : workers_(std::move(workers)), trusts_(std::move(trusts)), memory_(std::move(memory)) {}

  const std::shared_ptr<python::WorkerPool>& workers() const { return workers_; }
  bool trusts(const CodePiece& code) const { return trusts_(code); }

  /// Loads trusted code. Throws Failure.
  Use use(const CodePiece& code, const yaml::Node* declared, bool isCondition, const Schema& input,
          std::string_view pipelineText);
  /// Those since the last call.
  std::vector<Use> takeUses() { return std::exchange(uses_, {}); }

  void settle(const python::Function& function, Result<python::ResultType> type);
  /// For when the rows that they were found from may have changed.
  void forgetTypes() { types_.clear(); }

 private:
  std::shared_ptr<python::WorkerPool> workers_;
  Trust trusts_;
  python::Memory memory_;
  std::vector<Use> uses_;
  std::map<std::pair<std::string, std::string>, Result<python::ResultType>>
      types_;  ///< By step and definition.
};

}  // namespace tenon

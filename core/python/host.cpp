#include "core/python/host.hpp"

namespace tenon {

PythonHost::Use PythonHost::use(const CodePiece& code, const yaml::Node* declared, bool isCondition,
                                const Schema& input, std::string_view pipelineText) {
  using python::ResultType;
  Use use{std::make_shared<const python::Function>(
      workers_, code, declared != nullptr ? python::jsonOf(*declared) : python::Json(), input, pipelineText,
      memory_)};
  if (isCondition)
    use.type = ResultType{"bool", ResultType::Basis::Truth};
  else if (!use.function->statedShape().is_null())
    use.type = ResultType{use.function->statedShape(), ResultType::Basis::Stated};
  else if (const auto found = types_.find({code.step, use.function->definition()}); found != types_.end())
    use.type = found->second;
  return uses_.emplace_back(std::move(use));
}

void PythonHost::settle(const python::Function& function, Result<python::ResultType> type) {
  types_.insert_or_assign({function.code().step, function.definition()}, std::move(type));
}

}  // namespace tenon

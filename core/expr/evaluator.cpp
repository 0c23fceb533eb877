#include "core/expr/evaluator.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/expr/row_errors.hpp"

namespace tenon::expr {
namespace {

Operand asOperand(Values values, bool isConstant) {
  return {std::make_shared<const Values>(std::move(values)), isConstant};
}

SharedValues repeatRow(const Values& values, std::size_t row, std::size_t count) {
  return std::make_shared<const Values>(
      gather(values, {.rows = Buffer<RowId>(count, static_cast<RowId>(row))}));
}

// Cells of Type::Null as cells of `type`.
Operand withType(Operand operand, Type type) {
  if (operand.values->type != Type::Null || type == Type::Null) return operand;
  Values typed = Values::nulls(type, operand.values->size);
  typed.states = operand.values->states;
  return asOperand(std::move(typed), operand.isConstant);
}

void shareTexts(Values& result, std::span<const Operand> sources) {
  if (!holdsTexts(result.type)) return;
  for (const Operand& source : sources)
    result.owners.insert(result.owners.end(), source.values->owners.begin(), source.values->owners.end());
}

// Fails the rows in which `argument` has failed, or is a null that may not be.
void inheritFailures(Values& result, const Operand& argument, bool takesNull) {
  if (argument.values->states.empty()) return;
  const CellState worstAllowed = takesNull ? CellState::Null : CellState::Present;
  const CellState* states = argument.values->states.data();
  const std::size_t mask = argument.mask();
  if (argument.isConstant && states[0] <= worstAllowed) return;
  for (std::size_t row = 0; row < result.size; ++row)
    if (states[row & mask] > worstAllowed) result.setNull(row, CellState::Failed);
}

/// The cells of one branch, such that `cells[row & mask]` is a row's.
template <class T>
struct Side {
  const T* cells;
  std::size_t mask;
};

template <class T>
void mergeCells(const Buffer<Int>& truths, std::array<Side<T>, 2> sides, T* out) {
  for (std::size_t row = 0, size = truths.size(); row < size; ++row) {
    const Side<T>& side = sides[static_cast<std::size_t>(truths[row])];
    out[row] = side.cells[row & side.mask];
  }
}

Side<CellState> statesOf(const Operand& branch) {
  static constexpr CellState kPresent = CellState::Present;
  if (branch.values->states.empty()) return {&kPresent, 0};
  return {branch.values->states.data(), branch.mask()};
}

// `branches` has the one for false first.
Values mergeBranches(const Operand& condition, const std::array<Operand, 2>& branches) {
  const Buffer<Int>& truths = condition.values->ints;
  Values merged(branches[0].values->type, truths.size());
  const auto merge = [&]<class T>(Buffer<T>& out) {
    const auto side = [](const Operand& branch) {
      return Side<T>{cellsOf<T>(*branch.values), branch.mask()};
    };
    if (!out.empty()) mergeCells<T>(truths, {side(branches[0]), side(branches[1])}, out.data());
  };
  merge(merged.ints);
  merge(merged.doubles);
  merge(merged.texts);
  shareTexts(merged, branches);
  if (!branches[0].values->states.empty() || !branches[1].values->states.empty()) {
    Buffer<CellState> states(merged.size);
    mergeCells<CellState>(truths, {statesOf(branches[0]), statesOf(branches[1])}, states.data());
    if (std::ranges::any_of(states, [](CellState state) { return state != CellState::Present; }))
      merged.states = std::move(states);
  }
  inheritFailures(merged, condition, false);
  return merged;
}

/// A batch's columns, each decoded on first use.
class Inputs {
 public:
  explicit Inputs(const Batch& batch) : batch_(batch) {}

  std::size_t rowCount() const { return batch_.rowCount; }
  const SharedValues& values(std::size_t field) {
    SharedValues& values = decoded_[field];
    if (!values) values = batch_.columns[field].values();
    return values;
  }

 private:
  const Batch& batch_;
  std::map<std::size_t, SharedValues> decoded_;
};

/// One run over all rows, or over `onlyRow` to learn its error.
class Pass {
 public:
  Pass(const Source& source, const Node& root, Inputs& inputs, std::optional<std::size_t> onlyRow)
      : source_(source), root_(root), inputs_(inputs), onlyRow_(onlyRow) {}

  Operand run(const Node& node) {
    if (!node.isShared) return compute(node);
    Operand& kept = kept_[&node];
    if (!kept.values) kept = compute(node);
    return kept;
  }

  std::optional<RowError> takeError() { return std::move(error_); }

 private:
  Operand compute(const Node& node) {
    switch (node.kind) {
      case Node::Kind::Constant: return {node.constant, true};
      case Node::Kind::Field: return readField(node);
      case Node::Kind::Choice: return choose(node);
      case Node::Kind::Call: break;
    }
    std::vector<Operand> arguments;
    arguments.reserve(node.arguments.size());
    for (const NodePtr& argument : node.arguments) arguments.push_back(run(*argument));
    return apply(node, arguments);
  }

  // The functions that hold a Values stay out of line, to keep the frames of the recursion small.
  [[gnu::noinline]] Operand readField(const Node& node) {
    const SharedValues& values = inputs_.values(node.field);
    return withType({onlyRow_ ? repeatRow(*values, *onlyRow_, 1) : values, onlyRow_.has_value()}, node.type);
  }

  [[gnu::noinline]] Operand apply(const Node& node, std::span<const Operand> arguments) {
    const bool isConstant = std::ranges::all_of(arguments, &Operand::isConstant);
    Values result(node.type, isConstant ? 1 : inputs_.rowCount());
    shareTexts(result, arguments);
    Call call{arguments, result, holdsTexts(node.type) ? &result.addArena() : nullptr};
    call.prepared = node.prepared.get();
    if (node.overload != nullptr) node.overload->kernel(call);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      inheritFailures(result, arguments[i], node.takesNull(i));
    if (onlyRow_ && !error_ && result.state(0) == CellState::Failed)
      error_ = explainFailure(source_, root_, node, arguments, call.fault);
    return asOperand(std::move(result), isConstant);
  }

  Operand choose(const Node& node) {
    const Operand condition = run(*node.arguments[0]);
    const Values& truths = *condition.values;
    if (condition.isConstant && truths.isNull(0)) return failedConstant(node.type);
    if (truths.states.empty() && !std::ranges::contains(truths.ints, 1 - truths.ints[0]))
      return branch(node, truths.ints[0] != 0);
    return merge(condition, {branch(node, false), branch(node, true)});
  }

  Operand branch(const Node& choice, bool truth) {
    return withType(run(*choice.arguments[truth ? 1 : 2]), choice.type);
  }

  [[gnu::noinline]] static Operand merge(const Operand& condition, const std::array<Operand, 2>& branches) {
    return asOperand(mergeBranches(condition, branches), false);
  }

  [[gnu::noinline]] static Operand failedConstant(Type type) {
    Values failed(type, 1);
    failed.setNull(0, CellState::Failed);
    return asOperand(std::move(failed), true);
  }

  const Source& source_;
  const Node& root_;
  Inputs& inputs_;
  std::optional<std::size_t> onlyRow_;
  std::map<const Node*, Operand> kept_;
  std::optional<RowError> error_;
};

// A row that only read a Failed cell has no error of its own, so the search goes on past it.
std::vector<RowError> explainRows(const Source& source, const Node& root, Inputs& inputs,
                                  const Values& result, std::size_t most) {
  std::vector<RowError> errors;
  for (std::size_t row = 0; row < result.states.size() && errors.size() < most; ++row) {
    if (result.states[row] != CellState::Failed) continue;
    Pass pass(source, root, inputs, row);
    pass.run(root);
    if (auto error = pass.takeError()) errors.emplace_back(*std::move(error)).row = row;
  }
  return errors;
}

}  // namespace

Evaluation evaluateTree(const Source& source, const Node& root, const Batch& batch) {
  if (batch.rowCount == 0) return {std::make_shared<const Values>(root.type, 0)};
  Inputs inputs(batch);
  const Operand result = Pass(source, root, inputs, std::nullopt).run(root);
  const SharedValues values =
      result.isConstant ? repeatRow(*result.values, 0, batch.rowCount) : result.values;
  std::vector<RowError> first = explainRows(source, root, inputs, *values, 1);
  return {values, first.empty() ? std::nullopt : std::optional(std::move(first[0]))};
}

std::vector<RowError> findErrors(const Source& source, const Node& root, const Batch& batch,
                                 const Values& result) {
  Inputs inputs(batch);
  return explainRows(source, root, inputs, result, result.size);
}

}  // namespace tenon::expr

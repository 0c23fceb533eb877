#include "core/plan/block_pruning.hpp"

#include <algorithm>
#include <compare>

#include "core/expr/parser.hpp"

namespace tenon {
namespace {

using expr::Term;

// What a condition does in all rows of a block.
enum class Verdict : std::uint8_t { False, NoError, Unknown };

// Python orders texts by code point, which is the order of their UTF-8 bytes.
std::partial_ordering compareBounds(const Bound& a, const Bound& b) {
  return a.index() == b.index() && a.index() > 0 ? a <=> b : std::partial_ordering::unordered;
}

std::optional<Bound> constantOf(const Term& term) {
  if (term.kind == Term::Kind::Operator && term.name == "-" && term.children.size() == 1) {
    const auto magnitude = constantOf(*term.children[0]);
    const auto* number = magnitude ? std::get_if<long double>(&*magnitude) : nullptr;
    return number != nullptr ? std::optional<Bound>(-*number) : std::nullopt;
  }
  if (term.kind != Term::Kind::Constant) return std::nullopt;
  if (const auto* whole = std::get_if<std::int64_t>(&term.literal)) return static_cast<long double>(*whole);
  if (const auto* number = std::get_if<double>(&term.literal)) return static_cast<long double>(*number);
  if (const auto* text = std::get_if<std::string>(&term.literal)) return *text;
  return std::nullopt;
}

// Whether no value within the bounds stands in this relation to the constant.
bool rulesOut(const FieldBounds& bounds, std::string_view relation, const Bound& constant) {
  if (!bounds.mayHaveValue) return true;
  const auto least = compareBounds(bounds.least, constant);
  const auto greatest = compareBounds(bounds.greatest, constant);
  if (relation == "==") return std::is_gt(least) || std::is_lt(greatest);
  if (relation == "!=") return std::is_eq(least) && std::is_eq(greatest) && !bounds.mayHaveNan;
  if (relation == "<") return std::is_gteq(least);
  if (relation == "<=") return std::is_gt(least);
  return relation == ">" ? std::is_lteq(greatest) : std::is_lt(greatest);
}

Verdict falseIf(bool isFalse) { return isFalse ? Verdict::False : Verdict::NoError; }

class BlockJudge {
 public:
  BlockJudge(const BoundStep& reader, const BlockBounds& bounds) : reader_(reader), bounds_(bounds) {}

  Verdict judge(const Term& term) {
    switch (term.kind) {
      case Term::Kind::And: return judgeAnd(term);
      case Term::Kind::Or: return judgeOr(term);
      case Term::Kind::Not: return std::max(judge(*term.children[0]), Verdict::NoError);
      case Term::Kind::Comparison: return judgeChain(term);
      default: return boundsOf(term) ? Verdict::NoError : Verdict::Unknown;
    }
  }

 private:
  // Python stops at the first false operand, so what follows one cannot raise an error.
  Verdict judgeAnd(const Term& term) {
    const std::size_t guardCount = guarded_.size();
    Verdict verdict = Verdict::NoError;
    for (const expr::TermPtr& operand : term.children) {
      verdict = judge(*operand);
      if (verdict != Verdict::NoError) break;
      guard(*operand);
    }
    guarded_.resize(guardCount);
    return verdict;
  }

  void guard(const Term& truth) {
    if (truth.kind == Term::Kind::And)
      for (const expr::TermPtr& operand : truth.children) guard(*operand);
    if (truth.kind != Term::Kind::Comparison || !isField(*truth.children[0])) return;
    const Term& link = *truth.children[1];
    if ((link.name == "is not" || link.name == "!=") && link.children[0]->isNone())
      guarded_.push_back(truth.children[0]->name);
  }

  Verdict judgeOr(const Term& term) {
    Verdict verdict = Verdict::False;
    for (const expr::TermPtr& operand : term.children) verdict = std::max(verdict, judge(*operand));
    return verdict;
  }

  Verdict judgeChain(const Term& term) const {
    const Term* left = term.children[0].get();
    for (const expr::TermPtr& link : std::span(term.children).subspan(1)) {
      const Term* right = link->children[0].get();
      const Verdict verdict = judgeLink(*std::exchange(left, right), link->name, *right);
      if (verdict != Verdict::NoError) return verdict;
    }
    return Verdict::NoError;
  }

  Verdict judgeLink(const Term& left, std::string relation, const Term& right) const {
    if (relation == "in") return judgeMembership(left, right);
    const bool isMirrored = !isField(left);
    if (isMirrored && (relation[0] == '<' || relation[0] == '>'))
      relation[0] = relation[0] == '<' ? '>' : '<';
    const Term& other = isMirrored ? left : right;
    const auto bounds = boundsOf(isMirrored ? right : left);
    if (!bounds) return Verdict::Unknown;
    if (other.isNone()) {
      if (relation == "is" || relation == "==") return falseIf(!bounds->mayHaveNull);
      return relation == "is not" || relation == "!=" ? falseIf(!bounds->mayHaveValue) : Verdict::Unknown;
    }
    const auto constant = constantOf(other);
    if (!constant) return Verdict::Unknown;
    if (relation == "==") return falseIf(rulesOut(*bounds, relation, *constant));
    if (relation == "!=") return falseIf(!bounds->mayHaveNull && rulesOut(*bounds, relation, *constant));
    // To order a null is an error.
    const bool orders = relation[0] == '<' || relation[0] == '>';
    return orders && !bounds->mayHaveNull ? falseIf(rulesOut(*bounds, relation, *constant))
                                          : Verdict::Unknown;
  }

  Verdict judgeMembership(const Term& field, const Term& choices) const {
    const auto bounds = boundsOf(field);
    const bool isListed = choices.kind == Term::Kind::List || choices.kind == Term::Kind::Tuple ||
                          choices.kind == Term::Kind::Set;
    if (!bounds || !isListed) return Verdict::Unknown;
    Verdict verdict = Verdict::False;
    for (const expr::TermPtr& choice : choices.children)
      verdict = std::max(verdict, judgeLink(field, "==", *choice));
    return verdict;
  }

  static bool isField(const Term& term) {
    return term.kind == Term::Kind::Name || term.kind == Term::Kind::QuotedName;
  }

  // Nothing unless the term is a field that has its values from the file unchanged.
  std::optional<FieldBounds> boundsOf(const Term& term) const {
    auto position = isField(term) ? findField(reader_.schema(), term.name) : std::nullopt;
    if (!position || isJson(reader_.schema()[*position].type)) return std::nullopt;
    if (const auto& [table, columns] = std::get<ReadStep>(reader_.work); !columns.empty()) {
      const auto* inFile = std::get_if<std::size_t>(&columns[*position].from);
      if (inFile == nullptr || table->schema()[*inFile].type != columns[*position].type) return std::nullopt;
      position = *inFile;
    }
    FieldBounds bounds = bounds_(*position);
    bounds.mayHaveNull &= !std::ranges::contains(guarded_, term.name);
    return bounds;
  }

  const BoundStep& reader_;
  const BlockBounds& bounds_;
  std::vector<std::string> guarded_;  // Fields that an earlier operand has shown not to be null.
};

// An integer that is declared a number is refused if that would round it.
bool mayRefuseRows(const ReadStep& read) {
  const Schema inFile = read.table->schema();
  return std::ranges::any_of(read.columns, [&](const Projection& column) {
    const auto* field = std::get_if<std::size_t>(&column.from);
    return field != nullptr && column.type == Type::Double && inFile[*field].type == Type::Int;
  });
}

}  // namespace

BlockTest blocksDroppedBy(const BoundStep& reader, std::span<const BoundStep* const> consumers) {
  if (consumers.empty() || mayRefuseRows(std::get<ReadStep>(reader.work))) return nullptr;
  std::vector<std::shared_ptr<const Term>> conditions;
  for (const BoundStep* consumer : consumers) {
    const auto* filter = std::get_if<FilterStep>(&consumer->work);
    if (filter == nullptr || !filter->condition.expression.isNative() ||
        filter->condition.expression.text().contains("lambda"))
      return nullptr;
    conditions.push_back(expr::parse(filter->condition.expression.text()));
  }
  return [&reader, conditions](const BlockBounds& bounds) {
    return std::ranges::all_of(conditions, [&](const std::shared_ptr<const Term>& condition) {
      return BlockJudge(reader, bounds).judge(*condition) == Verdict::False;
    });
  };
}

}  // namespace tenon

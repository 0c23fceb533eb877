// A Join stays as it is written where a Filter on one input is all that it needs. Otherwise it becomes a
// chain of two-input Joins with no `fields`, on text keys where need be, and a last step that names the
// outputs.
#include <ranges>
#include "core/base/wording.hpp"

#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/pipeline/sql_aliases.hpp"
#include "core/plan/build_sides.hpp"
#include "core/transforms/join_fields.hpp"
#include "core/transforms/join_order.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/yaml/plain_scalar.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;
using enum StepReview::When;

constexpr double kLargestSideInput = 16 << 20;

// One side of a stage, as Beam has it.
struct JoinSide {
  std::size_t slot = 0;
  std::string name;
  std::string alias;
  Schema schema;
  Facts facts;
  std::map<std::size_t, std::size_t> positions;  // In `schema`, by column of JoinStep::wide.
  std::optional<double> bytes = std::nullopt;
  // Of its largest source: the size, then the position from the end.
  std::pair<double, std::size_t> rank = {};
};

// Equal for equal keys and never null. A missing key gets a text that the other side cannot have, and that
// varies, so that such rows do not all go to one worker.
std::string textKey(const JoinSide& side, std::size_t key, const std::string& missing) {
  const Type type = side.schema[key].type;
  const std::string field = fieldReference(side.schema[key].name);
  std::string present = "'=' + " + (type == Type::Text ? field : "str(" + field + ")");
  std::string test = field + " is not None";
  if (type == Type::Double) {
    present = "'=' + (str(int(" + field + ")) if -2.0 ** 63 <= " + field + " < 2.0 ** 63 and " + field +
              " % 1 == 0 else str(" + field + "))";
    test += " and " + field + " == " + field;
  } else if (!side.facts[key].mayBeNull) {
    return present;
  }
  std::string spread = "'";
  for (const std::size_t other : side.positions | std::views::values | std::views::reverse)
    if (other != key && (side.schema[other].type == Type::Text || isNumber(side.schema[other].type)))
      spread = " ' + str(" + fieldReference(side.schema[other].name) + ")";
  return present + " if " + test + " else '" + missing + spread;
}

// Beam moves these to Java when they follow a step that is there.
bool wouldFollowToJava(const Step& reader) {
  return reader.inputs.size() > 1
             ? reader.type != "Join" && reader.type != "Sql"
             : std::ranges::contains(
                   std::array<std::string_view, 6>{"WriteToCsv", "WriteToJson", "Flatten", "LogForTesting",
                                                   "Explode", "WindowInto"},
                   reader.type);
}

// It fails on a list whose items may be null, and a file's always may. It makes null of a row of nulls.
bool fitsJavaJoin(const Field& field) {
  return field.type != Type::Nested && field.detail.form != Detail::Form::List;
}

class JoinRule {
 public:
  explicit JoinRule(StepReview& review)
      : review_(review),
        join_(std::get<JoinStep>(review.bound().work)),
        sizes_(review.pipeline),
        isJava_(!review.withoutJava) {}

  void run() {
    if (isJava_)
      reviewSql();
    else if (provisionOf(review_.document, "Join") != Provision::Own) {
      review_.rewrite.providers.insert("Join");
      const auto misfit = std::ranges::find_if_not(join_.wide, fitsJavaJoin);
      differ("beam-java", Always,
             misfit != join_.wide.end()
                 ? "Beam's Join cannot carry the nested values of " + quote(misfit->name) + "."
                 : "Beam's own Join runs in Java.",
             "Export adds a Join in Python.");
    }
    if (join_.stages.size() > 1) {
      isChain_ = true;
      differ("beam-many-inputs", isJava_ ? WithSomeData : Always,
             isJava_ ? "Beam's versions disagree on a Join of three or more inputs."
                     : "The Join in Python takes two inputs.",
             "Export joins two at a time.");
    }
    for (std::size_t slot = 0; slot <= join_.stages.size(); ++slot)
      isChain_ |= !isUsableAlias(review_.step().inputs[slot].alias);
    JoinSide rows = sideOf(0);
    for (const JoinStep::Stage& stage : join_.stages)
      rows = addStage(std::move(rows), sideOf(stage.input), stage);
    if (isChain_)
      nameOutputs(rows);
    else if (isJava_)
      returnToPython();
  }

 private:
  void differ(std::string code, StepReview::When when, std::string message, std::string remedy) {
    review_.differ(std::move(code), when, std::move(message), std::move(remedy));
    review_.fixTitle = "Rewrite the Join";
  }

  bool isUsableAlias(const std::string& alias) const {
    return isSqlName(alias) || (!isJava_ && yaml::readPlainScalar(alias).kind == yaml::Kind::Text);
  }

  void requireSqlName(const std::string& name) {
    if (isSqlName(name)) return;
    isChain_ = true;
    differ("beam-sql-name", Always,
           "Beam runs a Join as SQL, which cannot have " + quote(name) + " as a name.",
           "Export keeps that name out of the Join.");
  }

  void reviewSql() {
    for (const Input& input : review_.step().inputs) requireSqlName(input.alias);
    Diagnostics none;
    for (const JoinFields& entry : readJoinConfig(review_.step(), none).fields) {
      if (entry.all) {
        isChain_ = true;
        differ("beam-star", WithSomeData, "Beam before 2.79 has no '*' in 'fields'.",
               "Export names the fields in a step after the Join.");
      }
      for (const JoinField& field : entry.fields) {
        requireSqlName(field.name);
        requireSqlName(field.field);
        if (field.name == field.field || join_.outputs.size() != join_.wide.size()) continue;
        isChain_ = true;
        differ("beam-lost-rename", WithSomeData,
               "Where a Join keeps every field, Beam may not rename " + quote(field.field) + ".",
               "Export names the fields in a step after the Join.");
      }
    }
    if (review_.step().config->find("side_input") == nullptr) return;
    review_.rewrite.config.erase("side_input");
    differ("beam-side-input", Always, "Beam's own Join has no 'side_input'.", "Export removes it.");
  }

  JoinSide sideOf(std::size_t slot) {
    const StepId input = review_.bound().inputs[slot];
    JoinSide side{slot, review_.inputName(slot), review_.step().inputs[slot].alias, review_.inputSchema(slot),
                  review_.facts.ofOutput(input)};
    side.bytes = sizes_.bytesOf(input);
    const std::vector<bool> upstream = review_.pipeline.upstreamOf({&input, 1});
    for (StepId id = 0; id < upstream.size(); ++id)
      if (upstream[id] && review_.pipeline.steps[id].inputs.empty())
        side.rank = std::max(side.rank, {sizes_.bytesOf(id), upstream.size() - id});
    for (std::size_t c = 0; c < side.schema.size(); ++c) side.positions[join_.firstColumn[slot] + c] = c;
    if (isJava_) declareTypes(side);
    return side;
  }

  void addBefore(const JoinSide& side, std::string type, const std::string& suffix, std::string comment,
                 Node config) {
    review_.rewrite.before.push_back(
        {std::move(type), side.name + suffix, std::move(comment), std::move(config), {{side.slot}}});
  }

  void declareTypes(const JoinSide& side) {
    if (std::ranges::all_of(side.facts, &FieldFacts::isTyped)) return;
    Node fields = passedFields(side.schema);
    for (std::size_t c = 0; c < side.schema.size(); ++c) {
      const Field& field = side.schema[c];
      if (side.facts[c].isTyped) continue;
      fields.set(field.name, typedField(fieldReference(field.name), field, side.facts[c].mayBeNull));
      differ("beam-untyped", Always,
             "Beam has lost the type of " + quote(field.name) + " by here, and its Join needs it.",
             "Export declares it again.");
    }
    addBefore(side, "MapToFields", " with types", "Beam's Join needs the type of every field.",
              mapConfig(std::move(fields)));
  }

  bool mayMatchNulls(const JoinSide& left, std::size_t a, const JoinSide& right, std::size_t b) {
    if (!isJava_ || !left.facts[a].mayBeNull || !right.facts[b].mayBeNull) return false;
    differ("beam-null-keys", WithSomeData,
           "Beam matches a null in " + quote(left.schema[a].name) + " with a null in " +
               quote(right.schema[b].name) + "; in Tenon, null matches nothing.",
           "Export keeps null keys from meeting.");
    return true;
  }

  // A field with no values is exported as text.
  bool needsTextKeys(const Field& a, const Field& b, bool isRepeated) {
    if (isJson(a.type) || isJson(b.type))
      review_.refuse("Beam cannot join on the nested field " + quote(isJson(a.type) ? a.name : b.name) +
                         " as Tenon does.",
                     "Join on its parts instead.");
    const auto exported = [](const Field& key) { return key.type == Type::Null ? Type::Text : key.type; };
    const bool areUnlike = exported(a) != exported(b);
    if (!isJava_) return areUnlike && (a.type == Type::Bool || b.type == Type::Bool);
    const std::string remedy = "Export joins on text keys that are equal just when these are.";
    const bool hasDouble = a.type == Type::Double || b.type == Type::Double;
    if (hasDouble)
      differ("beam-double-key", Always,
             "Beam cannot join on " + quote(a.type == Type::Double ? a.name : b.name) +
                 ", which holds decimal numbers.",
             remedy);
    else if (areUnlike)
      differ("beam-key-types", WithSomeData,
             quote(a.name) + " and " + quote(b.name) +
                 " differ in type. Beam converts the text, and fails on one that is no number.",
             remedy);
    if (isRepeated)
      differ("beam-repeated-key", Always,
             "Beam fails, or drops a condition, where one field is in two equalities of a stage.", remedy);
    requireSqlName(a.name);
    requireSqlName(b.name);
    return hasDouble || areUnlike || isRepeated || !isSqlName(a.name) || !isSqlName(b.name);
  }

  static std::size_t addKey(JoinSide& side, std::size_t key, const std::string& missing, Node& fields) {
    const std::string expression = textKey(side, key, missing);
    const std::string stem = side.schema[key].name + "_key";
    side.schema.push_back({freeFieldName(side.schema, isSqlName(stem) ? stem : "join_key")});
    side.facts.push_back({.mayBeNull = false});
    fields.set(side.schema.back().name, typedField(expression, side.schema.back(), false));
    return side.schema.size() - 1;
  }

  // Puts the steps that the keys need on both sides, and gives the stage's `equalities`.
  Node prepareKeys(JoinSide& left, JoinSide& right, const JoinStep::Stage& stage) {
    const auto isRepeated = [](const std::vector<KeyColumn>& keys, std::size_t link) {
      return std::ranges::count(keys, keys[link].column, &KeyColumn::column) > 1;
    };
    JoinSide& dropping = keepsAdded(stage.kind) ? left : right;
    Node equalities = Node::ofList({});
    Node leftKeys = blockMap();
    Node rightKeys = blockMap();
    std::string hasKeys;
    for (std::size_t link = 0; link < stage.joinedKeys.size(); ++link) {
      std::size_t a = left.positions.at(stage.joinedKeys[link].column);
      std::size_t b = right.positions.at(stage.addedKeys[link].column);
      const bool hasNulls = mayMatchNulls(left, a, right, b);
      if (needsTextKeys(left.schema[a], right.schema[b],
                        isRepeated(stage.joinedKeys, link) || isRepeated(stage.addedKeys, link)) ||
          (hasNulls && stage.kind == JoinKind::Outer)) {
        a = addKey(left, a, "left", leftKeys);
        b = addKey(right, b, "right", rightKeys);
        isChain_ = true;
      } else if (hasNulls) {
        hasKeys += (hasKeys.empty() ? "" : " and ") +
                   fieldReference(dropping.schema[&dropping == &left ? a : b].name) + " is not None";
      }
      equalities.items.push_back(Node::ofMap({{left.alias, Node::ofText(left.schema[a].name)},
                                              {right.alias, Node::ofText(right.schema[b].name)}}));
    }
    if (!hasKeys.empty())
      addBefore(dropping, "Filter", " with a key",
                "Beam would match null with null. The Join drops these rows anyway.",
                blockMap({{"language", Node::ofText("python")}, {"keep", Node::ofText(hasKeys)}}));
    if (leftKeys.entries.empty()) return equalities;
    addBefore(left, "MapToFields", " with text keys",
              "Real keys start with \"=\"; a missing one gets a text that the other side cannot have.",
              mapConfig(std::move(leftKeys), true));
    addBefore(right, "MapToFields", " with text keys", "The same for the other side.",
              mapConfig(std::move(rightKeys), true));
    return equalities;
  }

  // Only the side of lower rank will do: Beam's local runner stalls where two sources are each other's side
  // inputs.
  void chooseSideInput(const JoinSide& left, const JoinSide& right, JoinKind kind, Node& config) const {
    if (isJava_ || review_.rewrite.providers.empty() || config.find("side_input") != nullptr) return;
    // A stand-in says nothing of the real rows' size or windows.
    if (std::ranges::any_of(review_.pipeline.steps, &BoundStep::standsIn)) return;
    const bool isRightLower = right.rank < left.rank;
    const JoinSide& lower = isRightLower ? right : left;
    const bool isKept = isRightLower ? keepsAdded(kind) : keepsJoined(kind);
    if (left.rank != right.rank && !isKept && lower.bytes && lower.bytes <= kLargestSideInput)
      config.set("side_input", Node::ofText(lower.alias));
  }

  static JoinSide merged(JoinSide left, const JoinSide& right, JoinKind kind) {
    for (FieldFacts& facts : left.facts) facts.mayBeNull |= keepsAdded(kind);
    for (const FieldFacts& facts : right.facts) left.facts.push_back({facts.mayBeNull || keepsJoined(kind)});
    for (const auto& [column, position] : right.positions)
      left.positions[column] = left.schema.size() + position;
    left.schema.append_range(right.schema);
    std::vector<JoinOutline::Output> outputs;
    for (const Field& field : left.schema) outputs.push_back({.name = field.name});
    suffixClashes(outputs);
    for (std::size_t c = 0; c < outputs.size(); ++c) left.schema[c].name = outputs[c].name;
    left.alias = "joined";
    left.bytes.reset();
    left.rank = std::max(left.rank, right.rank);
    return left;
  }

  JoinSide addStage(JoinSide left, JoinSide right, const JoinStep::Stage& stage) {
    if (!isUsableAlias(left.alias)) left.alias = freeAlias(left.alias, {});
    if (!isUsableAlias(right.alias) || right.alias == left.alias)
      right.alias = freeAlias(right.alias, {&left.alias, 1});
    Node config = blockMap({{"type", Node::ofText(std::string(joinKindName(stage.kind)))},
                            {"equalities", prepareKeys(left, right, stage)}});
    chooseSideInput(left, right, stage.kind, isChain_ ? config : review_.rewrite.config);
    if (!isChain_) return left;
    const std::string name =
        review_.step().name +
        (join_.stages.size() > 1 ? " " + std::to_string(&stage - join_.stages.data() + 1) : " joined");
    std::vector<Feed> feeds{{left.slot, left.alias}, {right.slot, right.alias}};
    if (&stage == &join_.stages.back()) {
      review_.rewrite.config = std::move(config);
      review_.rewrite.feeds = std::move(feeds);
      review_.rewrite.newName = name;
    } else {
      review_.rewrite.before.push_back({"Join", name,
                                        "Two inputs at a time mean the same in every version of Beam.",
                                        std::move(config), std::move(feeds)});
    }
    left.name = name;
    return merged(std::move(left), right, stage.kind);
  }

  void nameOutputs(const JoinSide& rows) {
    Node fields = blockMap();
    for (std::size_t c = 0; c < join_.outputs.size(); ++c)
      fields.entries.push_back(
          {Node::ofText(review_.bound().schema()[c].name),
           Node::ofText(fieldReference(rows.schema[rows.positions.at(join_.outputs[c])].name))});
    review_.rewrite.after = {"MapToFields", review_.step().name, "The Join's fields, under their names.",
                             mapConfig(std::move(fields))};
    if (review_.fixTitle.empty())
      differ("beam-join-form", Always, "Beam cannot take this Join's aliases or keys as they are.",
             "Export writes it in a plain form.");
  }

  void returnToPython() {
    for (const auto& [name, slot] : readersOf(review_.document, review_.rewrite.step)) {
      if (!wouldFollowToJava(review_.document.steps[review_.document.find(name).value()])) continue;
      review_.rewrite.after = {"MapToFields", review_.step().name + " in Python",
                               "Changes nothing, but keeps Beam from moving the next steps to Java.",
                               mapConfig(Node::ofMap({}), true)};
      return differ("beam-java-step", Always,
                    "After a Join, Beam runs " + quote(name) + " in Java, where it works otherwise.",
                    "Export puts a Python step between them.");
    }
  }

  StepReview& review_;
  const JoinStep& join_;
  BuildSides sizes_;
  bool isJava_;
  bool isChain_ = false;
};

}  // namespace

bool needsPythonJoin(const BoundStep& step) {
  const auto* join = std::get_if<JoinStep>(&step.work);
  return join != nullptr && !std::ranges::all_of(join->wide, fitsJavaJoin);
}

void reviewJoin(StepReview& review) { JoinRule(review).run(); }

}  // namespace tenon::beam

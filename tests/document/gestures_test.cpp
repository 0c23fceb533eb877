// Random gestures on awkward files, held against a naive model of the graph.
#include <QTest>
#include <algorithm>
#include <random>
#include <set>

#include "core/base/files.hpp"
#include "core/pipeline/edits.hpp"
#include "core/yaml/patch.hpp"
#include "core/yaml/rewrite.hpp"

using namespace tenon;
using yaml::Kind;
using yaml::Node;

namespace {

constexpr int kRounds = 20;
constexpr int kGesturesPerRound = 25;

struct Dice {
  std::size_t below(std::size_t count) { return random() % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }
  std::string text() {
    return pick<std::string>({"plain", "no", "010", "a: b", "# hash", "名 😀", "{{ x }}", "it's",
                              "two\nlines\n", "", " [x] ", "*"});
  }
  Node value(int depth = 0) {
    const std::size_t kind = below(depth > 1 ? 4 : 6);
    if (kind < 4)
      return pick<Node>(
          {Node::ofText(text()), Node::ofText(text()), Node::ofInt(-7), Node::ofBool(true), Node{}});
    Node node{.kind = kind == 4 ? Kind::List : Kind::Map,
              .style = oneIn(2) ? yaml::Style::Block : yaml::Style::Any};
    for (std::size_t count = below(4); count > 0; --count) {
      if (kind == 4)
        node.items.push_back(value(depth + 1));
      else
        node.set(text(), value(depth + 1));
    }
    return node;
  }

  std::mt19937 random;
};

struct ModelInput {
  std::string alias;  // `*` for any new one.
  std::string source;
  std::string tag;
};

struct ModelStep {
  std::string name;
  std::string type;
  Node config;
  std::vector<ModelInput> inputs;
  bool named = true;
  bool isNew = false;
  std::optional<Position> position = std::nullopt;
};

// The graph as plain lists. A gesture changes it in the most obvious way.
struct Model {
  explicit Model(const Document& document) {
    for (const Step& step : document.steps) {
      steps.push_back({step.name, step.type, *step.config, {}, step.node->find("name") != nullptr});
      for (const Input& input : step.inputs)
        steps.back().inputs.push_back(
            {input.alias, input.step ? document.steps[*input.step].name : "", input.tag});
    }
  }

  static void wire(ModelStep& reader, ModelInput input) {
    if (reader.type != "Join" && reader.type != "Flatten") reader.inputs.clear();
    input.alias = reader.type == "Join" ? "*" : "";
    reader.inputs.push_back(input);
  }

  void remove(StepId id) {
    const ModelStep gone = steps[id];
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(id));
    for (ModelStep& step : steps) {
      for (ModelInput& input : step.inputs) {
        if (input.source != gone.name) continue;
        const bool bypasses = gone.inputs.size() == 1 && input.tag.empty();
        input = {input.alias, bypasses ? gone.inputs[0].source : "", bypasses ? gone.inputs[0].tag : ""};
      }
      if (step.type != "Join")
        std::erase_if(step.inputs, [](const ModelInput& input) { return input.source.empty(); });
    }
  }

  void rename(const std::string& from, const std::string& to) {
    for (ModelStep& step : steps) {
      if (step.name == from) step.name = to;
      for (ModelInput& input : step.inputs)
        if (input.source == from) input.source = to;
    }
  }

  bool reads(const std::string& reader, const std::string& source) const {
    const auto step = std::ranges::find(steps, reader, &ModelStep::name);
    return reader == source ||
           (step != steps.end() && std::ranges::any_of(step->inputs, [&](const ModelInput& input) {
              return reads(input.source, source);
            }));
  }

  std::vector<ModelStep> steps;
};

std::string inputsText(const ModelStep& step, const ModelStep& pattern) {
  std::string text = step.type;
  for (std::size_t i = 0; i < step.inputs.size(); ++i) {
    const bool anyAlias =
        i < pattern.inputs.size() && pattern.inputs[i].alias == "*" && !step.inputs[i].alias.empty();
    text += ' ' + (anyAlias ? "*" : step.inputs[i].alias) + '=' + step.inputs[i].source + '.' +
            step.inputs[i].tag;
  }
  return text;
}

// Old steps keep their order. One that had no name may have been given one.
std::string differences(Model expected, const Document& document) {
  Model actual(document);
  if (actual.steps.size() != expected.steps.size()) return "the number of steps";
  std::vector<std::string> oldNames;
  for (const ModelStep& step : actual.steps)
    if (std::ranges::none_of(expected.steps,
                             [&](const ModelStep& e) { return e.isNew && e.name == step.name; }))
      oldNames.push_back(step.name);
  for (std::size_t i = 0; i < oldNames.size(); ++i)
    if (!expected.steps[i].named) expected.rename(std::string(expected.steps[i].name), '\n' + oldNames[i]);
  for (const std::string& name : oldNames) expected.rename('\n' + name, name);
  for (const ModelStep& step : expected.steps) {
    const auto id = document.find(step.name);
    if (!id) return "no step " + step.name;
    const ModelStep& found = actual.steps[*id];
    if (inputsText(found, step) != inputsText(step, step))
      return inputsText(found, step) + " for " + inputsText(step, step);
    if (!yaml::sameValue(found.config, step.config)) return "the config of " + step.name;
    if (step.position && stepPositions(document)[*id] != step.position) return "the position of " + step.name;
  }
  return "";
}

// The `# note N` comments. With `lasting`, just those on lines of their own and outside `spared`.
std::set<std::string> notesIn(const std::string& text, bool lasting = false, SourceRange spared = {}) {
  std::set<std::string> notes;
  for (std::size_t at = 0; (at = text.find("# note ", at)) < text.size(); ++at) {
    const std::size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" {", at - 1);
    const bool ownLine = before == std::string::npos || text[before] == '\n';
    if (!lasting || (ownLine && (at < spared.begin || at >= spared.end)))
      notes.insert(text.substr(at, text.find_first_not_of("0123456789", at + 7) - at));
  }
  return notes;
}

// One random gesture: its edits, and what they must lead to.
struct Gesture {
  Gesture(const Document& before, Dice& source)
      : document(before), dice(source), model(before), notes(notesIn(before.text)) {
    if (document.steps.empty()) {
      add();
      return;
    }
    id = dice.below(document.steps.size());
    other = dice.below(document.steps.size());
    using Action = void (Gesture::*)();
    std::vector<Action> actions = {&Gesture::add,    &Gesture::remove,    &Gesture::remove,
                                   &Gesture::rename, &Gesture::wire,      &Gesture::move,
                                   &Gesture::set,    &Gesture::duplicate, &Gesture::copyPaste};
    if (!step().inputs.empty()) {
      slot = dice.below(step().inputs.size());
      actions.insert(actions.end(), {&Gesture::insert, &Gesture::rewire, &Gesture::reorder});
      actions.push_back(step().type == "Join" ? &Gesture::changeKind : &Gesture::unwire);
    }
    (this->*dice.pick(actions))();
  }

  ModelStep& step() { return model.steps[id]; }
  void mayLoseNotes() { mayLoseNotesIn(*document.steps[id].node); }

  void mayLoseNotesIn(const Node& node) {
    const std::set<std::string> outside = notesIn(document.text, true, node.range);
    std::erase_if(notes, [&](const std::string& note) { return !outside.contains(note); });
  }

  NewStep newStep() {
    NewStep made{dice.pick<std::string>({"Filter", "Join", "Flatten", "ReadFromCsv", "WriteToJson"}),
                 dice.text(), dice.oneIn(2) ? Node::ofMap({}) : Node::ofMap({{"option", dice.value()}})};
    if (dice.oneIn(3)) made.position = Position{-40, 999};
    model.steps.push_back({freeStepName(document, made.name.empty() ? made.type : made.name),
                           made.type,
                           made.config,
                           {},
                           true,
                           true,
                           made.position});
    return made;
  }

  void add() {
    NewStep made = newStep();
    if (!document.steps.empty() && made.type != "ReadFromCsv") {
      made.inputs = {id};
      Model::wire(model.steps.back(), {.source = step().name});
    }
    edits = addStep(document, made);
  }

  void insert() {
    edits = insertStep(document, newStep(), id, slot);
    ModelInput& input = step().inputs[slot];
    if (!input.source.empty()) Model::wire(model.steps.back(), input);
    input = {input.alias, model.steps.back().name};
  }

  void remove() {
    mayLoseNotes();
    for (const Step& reader : document.steps)
      if (reader.type != "Join" && std::ranges::contains(reader.inputs, id, &Input::step))
        mayLoseNotesIn(*reader.node);
    if (const Scope& scope = document.scopes[document.steps[id].place.scope];
        scope.parent && scope.members.size() == 1)
      mayLoseNotesIn(*scope.node);
    model.remove(id);
    edits = removeSteps(document, std::array{id});
  }

  void rename() {
    const std::string name = freeStepName(document, dice.text());
    step().named = true;
    model.rename(document.steps[id].name, name);
    edits = renameStep(document, id, name);
  }

  void wire() {
    closesCycle = model.reads(model.steps[other].name, step().name);
    if (step().type != "Join") mayLoseNotes();
    Model::wire(step(), {.source = model.steps[other].name});
    edits = connect(document, other, id);
  }

  void rewire() {
    closesCycle = model.reads(model.steps[other].name, step().name);
    step().inputs[slot] = {step().inputs[slot].alias, model.steps[other].name};
    edits = connect(document, other, id, slot);
  }

  void unwire() {
    mayLoseNotes();
    step().inputs.erase(step().inputs.begin() + static_cast<std::ptrdiff_t>(slot));
    edits = disconnect(document, id, slot);
  }

  void reorder() {
    const auto moved = step().inputs.begin() + static_cast<std::ptrdiff_t>(slot);
    std::rotate(step().inputs.begin(), moved, moved + 1);
    edits = moveInput(document, id, slot, 0);
  }

  void move() {
    const std::vector<Position> positions = stepPositions(document);
    for (StepId each = 0; each < positions.size(); ++each) model.steps[each].position = positions[each];
    const Position position{static_cast<int>(dice.below(900)) - 300, 5};
    step().position = position;
    edits = moveSteps(document, std::array{std::pair(id, position)});
  }

  void set() {
    Node& config = step().config;
    const std::string key =
        config.entries.empty() || dice.oneIn(3) ? dice.text() : dice.pick(config.entries).key.text;
    const std::optional<Node> value = dice.oneIn(4) ? std::nullopt : std::optional(dice.value());
    if (const Node* old = config.find(key); old != nullptr && (!value || !old->isScalar())) mayLoseNotes();
    if (value)
      config.set(key, *value);
    else
      config.erase(key);
    edits = setConfig(document, id, {key}, value);
  }

  void changeKind() {
    Diagnostics ignored;
    JoinConfig config = readJoinConfig(document.steps[id], ignored);
    config.kind = JoinKind::Right;
    config.outer.clear();
    step().config.set("type", Node::ofText("right"), {"equalities", "fields"});
    edits = setJoinConfig(document, id, config);
  }

  ModelStep& addCopy() {
    ModelStep copy = step();
    const std::string name = referenceNames(*document.steps[id].node).front();
    copy.name = freeStepName(document, name);
    copy.isNew = copy.named = true;
    return model.steps.emplace_back(copy);
  }

  void duplicate() {
    addCopy();
    edits = duplicateSteps(document, std::array{id});
  }

  void copyPaste() {
    ModelStep& copy = addCopy();
    copy.position = Position{7, 7};
    for (ModelInput& input : copy.inputs) input = {input.alias};
    if (copy.type != "Join") copy.inputs.clear();
    edits = copySteps(document, std::array{id}).and_then([&](const std::string& text) {
      return pasteSteps(document, text, copy.position);
    });
  }

  const Document& document;
  Dice& dice;
  Model model;
  std::set<std::string> notes;
  StepId id = 0;
  StepId other = 0;
  std::size_t slot = 0;
  bool closesCycle = false;
  Edits edits;
};

std::vector<TextEdit> inverseOf(const std::string& text, const std::vector<TextEdit>& edits) {
  std::vector<TextEdit> inverse;
  std::size_t shift = 0;
  for (const auto& [range, written] : edits) {
    inverse.push_back({{range.begin + shift, range.begin + shift + written.size()},
                       text.substr(range.begin, range.end - range.begin)});
    shift += written.size() - (range.end - range.begin);
  }
  return inverse;
}

void collectNodes(Node& node, std::vector<Node*>& nodes) {
  nodes.push_back(&node);
  for (Node& item : node.items) collectNodes(item, nodes);
  for (yaml::Entry& entry : node.entries) collectNodes(entry.value, nodes);
}

template <class Child>
void dropOrSwap(std::vector<Child>& children, Dice& dice) {
  const auto child = children.begin() + static_cast<std::ptrdiff_t>(dice.below(children.size()));
  if (dice.oneIn(2))
    children.erase(child);
  else if (child != children.begin())
    std::swap(*child, children.front());
}

void mutate(Node& root, Dice& dice) {
  std::vector<Node*> nodes;
  collectNodes(root, nodes);
  Node& node = *dice.pick(nodes);
  if (dice.oneIn(2) && !node.items.empty())
    dropOrSwap(node.items, dice);
  else if (dice.oneIn(2) && !node.entries.empty())
    dropOrSwap(node.entries, dice);
  else if (node.kind == Kind::List && !dice.oneIn(4))
    node.items.insert(node.items.begin() + static_cast<std::ptrdiff_t>(dice.below(node.items.size() + 1)),
                      dice.value());
  else if (&node == &root || (node.kind == Kind::Map && !dice.oneIn(4)))
    node.set(dice.text(), dice.value(), {"type", "name"});
  else
    node = dice.value();
}

std::string report(const std::string& before, const std::string& after) {
  return "before:\n" + before + "\nafter:\n" + after;
}

}  // namespace

class GesturesTest : public QObject {
  Q_OBJECT

  static std::string fetchText() {
    QFETCH_GLOBAL(const QString, file);
    QFETCH_GLOBAL(const bool, windows);
    QByteArray text = QByteArray::fromStdString(
        readFile(TENON_SOURCE_DIR "/tests/document/awkward/" + file.toStdString() + ".yaml").value());
    if (windows) text = "\xEF\xBB\xBF" + text.chopped(1).replace("\n", "\r\n");
    return text.toStdString();
  }

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<bool>("windows");  // With a byte order mark, CRLF and no final newline.
    for (const char* file : {"anchors", "chain", "comments", "composites", "flow", "jinja"})
      for (const bool windows : {false, true})
        QTest::addRow("%s%s", file, windows ? " windows" : "") << QString(file) << windows;
  }

  void lookingChangesNoByte() {
    const SharedDocument document = readDocument(fetchText());
    for (const Diagnostic& problem : document->diagnostics) QCOMPARE(problem.code, "template");
    QCOMPARE(document->text, fetchText());
    QCOMPARE(yaml::rewrite(document->text, document->root, document->root).value().size(), 0U);
    QCOMPARE(removeSteps(*document, {}).value().size(), 0U);
  }

  void gesturesGiveTheIntendedGraph() {
    const std::string original = fetchText();
    for (unsigned seed = 0; seed < kRounds; ++seed) {
      Dice dice{std::mt19937(seed)};
      SharedDocument document = readDocument(original);
      std::vector<std::vector<TextEdit>> undo;
      std::vector<TextEdit> composed;
      for (int count = 0; count < kGesturesPerRound; ++count) {
        const Gesture gesture(*document, dice);
        if (!gesture.edits) {
          const std::string& code = gesture.edits.error().code;
          const bool nested = document->scopes.size() > 1 && (code == "composite-border" || code == "cycle");
          QVERIFY2(nested || (gesture.closesCycle && code == "cycle"),
                   report(document->text, gesture.edits.error().message).c_str());
          continue;
        }
        const SharedDocument next = readDocument(applyEdits(document->text, *gesture.edits));
        const std::string problem = differences(gesture.model, *next);
        QVERIFY2(problem.empty() && !gesture.closesCycle,
                 report(document->text, next->text + problem).c_str());
        QVERIFY2(std::ranges::includes(notesIn(next->text), gesture.notes),
                 report(document->text, next->text).c_str());
        for (const Diagnostic& error : next->diagnostics)
          QVERIFY2(error.code == "template" || error.message.ends_with("not connected."),
                   report(document->text, next->text + error.message).c_str());
        if (original.contains('\r'))
          QCOMPARE(std::ranges::count(next->text, '\n'), std::ranges::count(next->text, '\r'));
        undo.push_back(inverseOf(document->text, *gesture.edits));
        composed = yaml::composeEdits(original, composed, *gesture.edits);
        document = next;
      }
      QVERIFY(undo.size() > kGesturesPerRound / 3);
      QCOMPARE(applyEdits(original, composed), document->text);
      std::string text = document->text;
      for (; !undo.empty(); undo.pop_back()) text = applyEdits(text, undo.back());
      QCOMPARE(text, original);
    }
  }

  void aDamagedFileIsEditedOrRefused() {
    const std::string original = fetchText();
    int edited = 0;
    for (unsigned seed = 0; seed < 10 * kRounds; ++seed) {
      Dice dice{std::mt19937(seed)};
      std::string text = original;
      if (dice.oneIn(2)) {
        Node root = yaml::parse(text).value();
        for (int count = 0; count < 3; ++count) mutate(root, dice);
        text = yaml::write(root);
      } else {
        text.replace(dice.below(text.size()), dice.below(3),
                     dice.pick<std::string>({"", "\n", "? ", ": ", "- ", "&z ", "#", "!!map ", "|+"}));
      }
      const SharedDocument document = readDocument(text);
      const Edits edits = Gesture(*document, dice).edits;
      edited += edits ? 1 : 0;
      QVERIFY2(edits ? readDocument(applyEdits(text, *edits))->parsed : !edits.error().remedy.empty(),
               text.c_str());
    }
    QVERIFY(edited > kRounds);
  }

  void anyChangeOfTheTreeCanBeWritten() {
    for (unsigned seed = 0; seed < 5 * kRounds; ++seed) {
      Dice dice{std::mt19937(seed)};
      std::string text = fetchText();
      for (int count = 0; count < 6; ++count) {
        const Node old = yaml::parse(text).value();
        Node wanted = old;
        mutate(wanted, dice);
        mutate(wanted, dice);
        const Edits edits = yaml::rewrite(text, old, wanted);
        if (!edits && text.contains("{% if")) continue;
        QVERIFY2(edits, report(text, yaml::write(wanted)).c_str());
        text = applyEdits(text, *edits);
        QVERIFY(yaml::sameValue(yaml::parse(text).value(), wanted));
      }
    }
  }
};

QTEST_APPLESS_MAIN(GesturesTest)
#include "gestures_test.moc"

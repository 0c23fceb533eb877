#include "core/beam/literal_text.hpp"

#include <regex>

#include "core/base/wording.hpp"
#include "core/beam/comments.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/transforms/spec.hpp"
#include "core/yaml/template_tags.hpp"
#include "core/yaml/write.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

bool isOtherKindOnBeam(const Node& scalar) {
  constexpr std::size_t kLongestToTry = 200;
  static const std::regex kDateOrInteger(R"(\d{4}-\d\d?-\d\d?([Tt ].*)?|[-+]?(0[xb])?[\d_a-fA-F]{16,}|=|<<)");
  return scalar.style == yaml::Style::Plain && scalar.text.size() < kLongestToTry &&
         std::regex_match(scalar.text, kDateOrInteger);
}

bool stopsBeamsScanner(yaml::Style style, std::string_view written, bool isInBrackets) {
  if (style == yaml::Style::Literal) return written.substr(0, written.find_first_of("#\n")).contains('\t');
  return style == yaml::Style::Plain && (written.contains('\t') || (isInBrackets && written.contains('?')));
}

class LiteralFinder {
 public:
  explicit LiteralFinder(const Document& document)
      : document_(document), tags_(yaml::templateTags(document.text)) {}

  void addStep(const Step& step) {
    step_ = step.name;
    holdsRows_ = step.type == "Create";
    for (const char* key : {"name", "input"})
      if (const Node* value = step.node->find(key)) visit(*value, true);
    for (const yaml::Entry& option : step.config->entries) {
      const std::vector<ParamSpec>& params = findSpec(step.type)->params;
      const auto param = std::ranges::find(params, option.key.text, &ParamSpec::key);
      const bool isText = param != params.end() &&
                          (param->kind <= ParamKind::Text || param->key == "na_values" ||
                           ((param->key == "header" || param->key == "names") && !option.value.isScalar()));
      visit(option.value, isText);
    }
  }

  void addTests() {
    step_.clear();
    holdsRows_ = true;
    if (const Node* tests = document_.root.find("tests")) visit(*tests, false);
  }

  void addComments() {
    step_.clear();
    for (const auto [begin, end] : commentsOf(document_)) {
      if (begin < document_.root.range.begin) continue;
      const std::string_view comment = std::string_view(document_.text).substr(0, end);
      for (std::size_t at = begin; (at = yaml::findTagOpening(comment, at)) < end; ++at) {
        if (yaml::touchesTag(tags_, {at, at + 1})) continue;
        edits_[at + 1] = {{at + 1, at + 1}, " "};
        note("beam-jinja", {at, at + 2}, "Beam reads this comment as a Jinja tag.",
             "Export puts a space in it.");
      }
    }
  }

  // One such place spoils the whole file, so this looks beyond the steps that Tenon knows.
  void addSyntax(const Document& written) {
    step_.clear();
    if (!written.parsed) return;
    visitSyntax(written.root, false);
    for (const std::size_t at : separatingTabs(written)) {
      if (yaml::touchesTag(tags_, {at, at + 1})) continue;
      edits_[at] = {{at, at + 1}, " "};
      note("beam-tab", {at, at + 1}, "Beam does not take a tab for a space.", "Export writes a space.",
           "Use spaces");
    }
    const std::size_t opening = yaml::findTagOpening(written.text);
    if (written.text.starts_with(yaml::kByteOrderMark) &&
        opening < yaml::afterOpeningComments(written.text)) {
      edits_[0] = {{0, yaml::kByteOrderMark.size()}, ""};
      note("beam-jinja", {opening, opening + 2},
           "After a byte-order mark, Beam reads this comment as a Jinja tag.", "Export leaves the mark out.");
    }
  }

  LiteralText finish() {
    for (const auto& [begin, edit] : edits_) found_.edits.push_back(edit);
    return std::move(found_);
  }

 private:
  void note(std::string code, SourceRange range, std::string message, std::string remedy,
            std::string fixTitle = "Keep it as text") {
    const auto isSame = [&](const Difference& known) {
      return known.diagnostic.code == code && known.diagnostic.step == step_;
    };
    if (std::ranges::any_of(found_.differences, isSame)) return;
    found_.differences.push_back({{.code = std::move(code),
                                   .range = range,
                                   .message = std::move(message),
                                   .remedy = std::move(remedy),
                                   .severity = Severity::Warning,
                                   .step = step_},
                                  true,
                                  std::move(fixTitle)});
  }

  std::string_view writtenOf(const Node& scalar) const {
    const std::string_view written =
        std::string_view(document_.text).substr(scalar.range.begin, scalar.range.end - scalar.range.begin);
    return written.substr(0, written.find_last_not_of(" \r\n") + 1);
  }

  // Jinja drops the line break that ends a file.
  bool losesItsLineBreak(const Node& scalar) const {
    const std::string_view rest = std::string_view(document_.text).substr(scalar.range.end);
    return scalar.style == yaml::Style::Literal && scalar.text.ends_with('\n') &&
           (rest == "\n" || rest == "\r\n");
  }

  void visitSyntax(const Node& node, bool isInBrackets) {
    if (node.style == yaml::Style::Alias) return;
    const bool isFlow = node.style == yaml::Style::Flow;
    for (const Node& item : node.items) visitSyntax(item, isFlow);
    for (const auto* entries : {&node.entries, &node.merge}) {
      for (const yaml::Entry& entry : *entries) {
        if (entry.merged) continue;
        visitSyntax(entry.key, isFlow);
        visitSyntax(entry.value, isFlow);
      }
    }
    if (node.kind != yaml::Kind::Text || !stopsBeamsScanner(node.style, writtenOf(node), isInBrackets) ||
        yaml::touchesTag(tags_, node.range))
      return;
    noteUnquoted(node);
    putInQuotes(node);
  }

  void visit(const Node& node, bool isText) {
    for (const Node& item : node.items) visit(item, isText);
    for (const yaml::Entry& entry : node.entries) {
      visit(entry.key, true);
      visit(entry.value, isText);
    }
    if (!node.isScalar() || node.style == yaml::Style::Alias ||
        (node.kind == yaml::Kind::Null && node.text.empty()))
      return;
    if (node.style == yaml::Style::Any || yaml::touchesTag(tags_, node.range)) return;  // It is filled in.
    if (yaml::findTagOpening(writtenOf(node)) != std::string_view::npos)
      note("beam-jinja", node.range,
           "Beam takes a part of " + quote(node.text) + " for the start of a Jinja tag.",
           "Export writes it so that Jinja passes over it.");
    else if (node.kind == yaml::Kind::Text ? isOtherKindOnBeam(node) : isText)
      noteUnquoted(node);
    else if (holdsRows_ && losesItsLineBreak(node))
      note("beam-last-line", node.range, "Beam drops the line break of a text that ends the file.",
           "Export puts it in quotes.");
    else
      return;
    putInQuotes(node);
  }

  void noteUnquoted(const Node& node) {
    note("beam-unquoted", node.range, "Without quotes, Beam does not read " + quote(node.text) + " as text.",
         "Export puts it in quotes.");
  }

  void putInQuotes(const Node& node) {
    const std::string_view written = writtenOf(node);
    Node quoted = Node::ofText(node.text);
    quoted.style = yaml::Style::DoubleQuoted;
    edits_[node.range.begin] = {
        {node.range.begin, node.range.begin + written.size()},
        (written.starts_with('&') ? '&' + node.anchor + ' ' : "") + yaml::write(quoted, yaml::Context::Flow)};
  }

  const Document& document_;
  std::vector<SourceRange> tags_;
  std::string step_;
  bool holdsRows_ = false;                 // To code, a last line break makes no difference.
  std::map<std::size_t, TextEdit> edits_;  // By where they begin, since an alias shows the same place again.
  LiteralText found_;
};

}  // namespace

LiteralText keepTextLiteral(const Document& document, const BoundPipeline& pipeline) {
  if (isReadOnly(document) || (document.expansion && document.expansion->isByJinja)) return {};
  LiteralFinder finder(document);
  for (StepId id = 0; id < document.steps.size(); ++id)
    if (const TransformSpec* spec = findSpec(document.steps[id].type);
        spec != nullptr &&
        (!spec->extensions.empty() ||
         (pipeline.steps[id].report.state == StepState::Ready && !pipeline.steps[id].standsIn)))
      finder.addStep(document.steps[id]);
  finder.addTests();
  finder.addComments();
  finder.addSyntax(document.expansion ? *document.expansion->written : document);
  return finder.finish();
}

}  // namespace tenon::beam

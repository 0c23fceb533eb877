#include "ui/inspector/map_fields.hpp"

#include <QCheckBox>

#include "core/yaml/node.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class MapField : public OptionField {
 protected:
  using OptionField::OptionField;

  void addPart(const std::string& key, const QString& title, const QString& placeholder) {
    const auto commit = [this, key](const std::string& text) {
      if (text.empty()) return gestures().typePart({key}, std::nullopt);
      const auto parsed = yaml::parse(text);
      const bool isNumber = parsed && (parsed->kind == yaml::Kind::Int || parsed->kind == yaml::Kind::Double);
      return gestures().typePart({key}, isNumber && key != "output" ? *parsed : yaml::Node::ofText(text));
    };
    const Part part{key, new QWidget,
                    named(new LiveEdit(LiveEdit::Commit::EachKey, commit), controlName(toQt(key)), title)};
    part.edit->setPlaceholderText(placeholder);
    auto* row = makeRow(part.row, 8);
    row->addWidget(makeLabel(title, TextStyle::Body, Role::Muted), 1);
    row->addWidget(part.edit, 1);
    controls()->addWidget(part.row);
    connect(part.edit, &LiveEdit::refused, note(), &ProblemNote::showRefusal);
    parts_.push_back(part);
  }

  /// Those that apply, and any other that is set.
  void showParts(const std::vector<std::string>& keys) {
    const yaml::Node* map = gestures().value();
    for (const Part& part : parts_) {
      const std::string text(map != nullptr ? map->textOf(part.key) : "");
      part.edit->showValue(text);
      part.row->setVisible(!text.empty() || std::ranges::contains(keys, part.key));
    }
  }

 private:
  struct Part {
    std::string key;
    QWidget* row;
    LiveEdit* edit;
  };

  std::vector<Part> parts_;
};

class ErrorHandlingField : public MapField {
  Q_DECLARE_TR_FUNCTIONS(ErrorHandlingField)

 public:
  ErrorHandlingField(const FormContext& context, const ParamSpec& param)
      : MapField(context, param, tr("Rows that fail"), {}),
        box_(named(new QCheckBox(tr("Send them to an output of their own")), controlName(),
                   tr("Send rows that fail to an output of their own"))) {
    controls()->addWidget(box_);
    addPart("output", tr("Its name"), {});
    addPart("threshold", tr("Stop above this share"), tr("such as 0.1"));
    connect(box_, &QCheckBox::clicked, this, [this](bool on) {
      note()->showOutcome(on ? gestures().pin(yaml::Node::ofMap({{"output", yaml::Node::ofText("errors")}}))
                             : gestures().remove());
    });
  }

 private:
  void refreshControls(const Step&, Problems&) override {
    box_->setChecked(gestures().value() != nullptr);
    showParts(box_->isChecked() ? std::vector<std::string>{"output", "threshold"}
                                : std::vector<std::string>());
  }

  QCheckBox* box_;
};

class WindowingField : public MapField {
  Q_DECLARE_TR_FUNCTIONS(WindowingField)

 public:
  WindowingField(const FormContext& context, const ParamSpec& param)
      : MapField(context, param, tr("Windows"),
                 tr("A length is a number and a unit, such as 30s, 10m, 1h or 7d.")),
        kind_(named(new Picker(tr("Choose a kind")), controlName(), tr("Kind of window"))) {
    controls()->addWidget(kind_);
    addPart("size", tr("Length"), {});
    addPart("period", tr("One starts every"), {});
    addPart("gap", tr("Ends after a gap of"), {});
    addPart("offset", tr("Offset"), "0s");
    connect(kind_, &Picker::picked, this,
            [this](const QVariant& kind) { choose(kind.toString().toStdString()); });
  }

 private:
  static std::vector<std::string> keysOf(std::string_view kind) {
    if (kind == "fixed") return {"size", "offset"};
    if (kind == "sliding") return {"size", "period", "offset"};
    if (kind == "sessions") return {"gap"};
    return {};
  }

  void choose(const std::string& kind) {
    const yaml::Node* old = gestures().value();
    yaml::Node map = yaml::Node::ofMap({{"type", yaml::Node::ofText(kind)}});
    for (const std::string& key : keysOf(kind)) {
      if (const yaml::Node* kept = old != nullptr ? old->find(key) : nullptr)
        map.set(key, *kept);
      else if (key != "offset")
        map.set(key, yaml::Node::ofText(key == "size" ? "1h" : "10m"));
    }
    note()->showOutcome(gestures().pin(map));
  }

  void refreshControls(const Step&, Problems&) override {
    const yaml::Node* map = gestures().value();
    const QString kind = toQt(map != nullptr ? map->textOf("type") : "");
    kind_->showChoices(Picker::choicesOf({"fixed", "sliding", "sessions", "global"}),
                       kind.isEmpty() ? std::nullopt : std::optional(Picker::Choice{kind, kind}));
    showParts(keysOf(kind.toStdString()));
  }

  Picker* kind_;
};

}  // namespace

OptionField* makeErrorHandlingField(const FormContext& context, const ParamSpec& param) {
  return new ErrorHandlingField(context, param);
}

OptionField* makeWindowingField(const FormContext& context, const ParamSpec& param) {
  return new WindowingField(context, param);
}

}  // namespace tenon::ui

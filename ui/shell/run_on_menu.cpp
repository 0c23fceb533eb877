#include "ui/shell/run_on_menu.hpp"

#include <QActionGroup>
#include <QDialog>
#include <QPushButton>

#include "ui/document/text.hpp"
#include "ui/shell/beam_fields.hpp"
#include "ui/shell/notice_bar.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {
namespace {

/// What is typed here takes effect when it closes.
class BeamSettingsDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(BeamSettingsDialog)

 public:
  explicit BeamSettingsDialog(MainWindow& window) : QDialog(&window) {
    named(this, "beamSettings", tr("Beam settings"))->setWindowTitle(tr("Beam settings"));
    const BeamChoices& choices = window.runner().beamChoices();
    auto* options = named(new QLineEdit(choices.options), "beamSettings.options", tr("Beam's options"));
    options->setFont(ui::font(TextStyle::Code));
    options->setAccessibleDescription(tr(
        "Such as --flink_master=host:8081 or --project=sales. With no address, Flink and Spark run on this "
        "machine. Put a value with spaces in double quotes."));
    auto* python = named(new QLineEdit(choices.python), "beamSettings.python", tr("Python"));
    python->setPlaceholderText(tr("Tenon's own, installed on first use"));
    python->setAccessibleDescription(
        tr("The full path of a Python that has apache-beam[yaml]. It also runs the pipeline's own functions "
           "in previews, with the packages that it has."));
    QLineEdit* bucket = makeBucketEdit("beamSettings.bucket", choices);
    QCheckBox* withoutJava = makeWithoutJavaBox("beamSettings.withoutJava", choices);
    auto* close = named(new QPushButton(tr("Close")), "beamSettings.close", tr("Close"));

    auto* column = makeColumn(this, 16, 16);
    for (QWidget* control : std::initializer_list<QWidget*>{options, bucket, python, withoutJava})
      column->addLayout(explained(control));
    column->addStretch();
    column->addWidget(close, 0, Qt::AlignRight);
    resize(px(520), heightForWidth(px(520)));

    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(this, &QDialog::finished, this, [=, &runner = window.runner()] {
      runner.setBeamChoices({python->text(), options->text(), bucket->text(), withoutJava->isChecked()});
    });
  }
};

class RunOnMenu {
  Q_DECLARE_TR_FUNCTIONS(RunOnMenu)

 public:
  static void fill(const MenuFiller& menu) {
    MainWindow& window = menu.window();
    menu.menu()->setObjectName("runOnMenu");
    auto* targets = new QActionGroup(&window);
    targets->setObjectName("runOnTargets");
    const auto addTarget = [&](const char* name, std::optional<BeamRunner> target) {
      QAction* added = targets->addAction(menu.add({name, runnerTitle(target)}, &window.runner(),
                                                   [target](Runner* runner) { runner->setTarget(target); }));
      added->setCheckable(true);
      added->setChecked(!target);
    };
    addTarget("runOnTenonAction", std::nullopt);
    addTarget("runOnDirectAction", BeamRunner::Direct);
    addTarget("runOnFlinkAction", BeamRunner::Flink);
    addTarget("runOnSparkAction", BeamRunner::Spark);
    addTarget("runOnDataflowAction", BeamRunner::Dataflow);
    menu.menu()->addSeparator();
    menu.add({"beamSettingsAction", tr("Beam &settings…")}, &window, [](MainWindow* parent) {
      auto* dialog = new BeamSettingsDialog(*parent);
      dialog->setAttribute(Qt::WA_DeleteOnClose);
      dialog->open();
    });
    QObject::connect(&window.runner().beam(), &BeamJob::trustWanted, &window,
                     [&window](const std::vector<CodePiece>& code) {
                       window.runner().beam().answer(window.panels().notice->confirmRunOnBeam(code));
                     });
    QObject::connect(&window.runner().beam(), &BeamJob::installWanted, &window,
                     [&window](const QStringList& components) {
                       window.runner().beam().answer(mayInstall(window, components));
                     });
  }

  static QWidget* makeButton(MainWindow& window) {
    auto* button = named(new QPushButton, "runOnButton", tr("Run on"));
    button->setMenu(window.findChild<QMenu*>("runOnMenu"));
    button->setFocusPolicy(Qt::TabFocus);
    auto* targets = window.findChild<QActionGroup*>("runOnTargets");
    const auto showTarget = [button](const QAction* target) {
      button->setText(tr("Run on %1").arg(target->text()));
    };
    showTarget(targets->checkedAction());
    QObject::connect(targets, &QActionGroup::triggered, button, showTarget);
    return button;
  }

 private:
  static bool mayInstall(QWidget& window, const QStringList& components) {
    return ask(window, tr("Install what this run needs?"),
               tr("Tenon downloads it once, into %1:").arg(pathToQt(cacheFolder())) + "\n\n• " +
                   components.join("\n• "),
               {{QMessageBox::Yes, tr("&Install")}, {QMessageBox::Cancel}}) == QMessageBox::Yes;
  }
};

}  // namespace

void fillRunOnMenu(const MenuFiller& menu) { RunOnMenu::fill(menu); }

QWidget* makeRunOnButton(MainWindow& window) { return RunOnMenu::makeButton(window); }

}  // namespace tenon::ui

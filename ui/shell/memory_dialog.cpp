#include "ui/shell/memory_dialog.hpp"

#include <QDialog>
#include <QFileInfo>
#include <QPushButton>
#include <QRegularExpressionValidator>

#include "ui/document/text.hpp"
#include "ui/jobs/memory_setting.hpp"
#include "ui/shell/beam_fields.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr std::uint64_t kMegabyte = 1U << 20U;

class MemoryDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(MemoryDialog)

 public:
  explicit MemoryDialog(MainWindow& window) : QDialog(&window) {
    named(this, "memory", tr("Memory"))->setWindowTitle(tr("Memory"));
    const MemoryLimit chosen = memorySetting();
    const MemoryLimit usual = MemoryLimit().resolved();
    if (chosen.bytes > 0) megabytes_->setText(QString::number(chosen.bytes / kMegabyte));
    megabytes_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,8}"), this));
    megabytes_->setPlaceholderText(tr("%1, which is half of this machine's").arg(usual.bytes / kMegabyte));
    megabytes_->setAccessibleDescription(
        tr("Joins, Combines and sorted views that need more go to disk. They take longer, and a Join's or "
           "Combine's rows come in another order."));
    folder_->setText(pathToQt(chosen.spillFolder));
    folder_->setPlaceholderText(pathToQt(usual.spillFolder));
    folder_->setAccessibleDescription(
        tr("It needs about as much free space as the data takes. Nothing is left there."));
    auto* cancel = named(new QPushButton(tr("Cancel")), "memory.cancel", tr("Cancel"));
    apply_->setDefault(true);

    auto* column = makeColumn(this, 16, 16);
    for (QLineEdit* edit : {megabytes_, folder_}) {
      column->addLayout(explained(edit));
      connect(edit, &QLineEdit::textChanged, this, &MemoryDialog::showMistake);
    }
    column->addStretch();
    auto* buttons = makeRow(nullptr, 8);
    buttons->addWidget(mistake_, 1);
    buttons->addWidget(cancel);
    buttons->addWidget(apply_);
    column->addLayout(buttons);
    showMistake();
    resize(px(520), heightForWidth(px(520)));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(apply_, &QPushButton::clicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, this, [this, &results = window.results()] {
      setMemorySetting({bytes(), toPath(folder_->text())});
      results.refresh();
    });
  }

 private:
  std::uint64_t bytes() const { return megabytes_->text().toULongLong() * kMegabyte; }

  void showMistake() {
    const QFileInfo folder(folder_->text());
    QString mistake;
    if (!megabytes_->text().isEmpty() && bytes() < kLeastMemoryBytes)
      mistake = tr("The limit must be at least %1.").arg(kLeastMemoryBytes / kMegabyte);
    else if (!folder_->text().isEmpty() && !(folder.isAbsolute() && folder.isDir() && folder.isWritable()))
      mistake = tr("Give the full path of a folder that you can write to.");
    mistake_->setText(mistake);
    apply_->setEnabled(mistake.isEmpty());
  }

  QLineEdit* megabytes_ = named(new QLineEdit, "memory.limit", tr("Memory limit in MB"));
  QLineEdit* folder_ = named(new QLineEdit, "memory.folder", tr("Spill folder"));
  QLabel* mistake_ = named(makeLabel({}, TextStyle::Small, Role::Error), "memory.mistake", {});
  QPushButton* apply_ = named(new QPushButton(tr("Apply")), "memory.apply", tr("Apply"));
};

}  // namespace

void openMemoryDialog(MainWindow* window) {
  auto* dialog = new MemoryDialog(*window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

}  // namespace tenon::ui

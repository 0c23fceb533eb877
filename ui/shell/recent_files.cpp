#include "ui/shell/recent_files.hpp"

#include <QDir>
#include <QSettings>
#include <QTimer>

#include "ui/canvas/canvas.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr auto kRecentKey = "recentFiles";
constexpr qsizetype kMostRecent = 10;
constexpr qsizetype kMostOnCard = 3;

QStringList rememberedFiles() { return QSettings().value(kRecentKey).toStringList(); }

/// The others stay in the settings, for their disk may come back.
QStringList reachableFiles() {
  QStringList files = rememberedFiles();
  files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
  return files;
}

/// Many pipelines share a name, so the caption keeps the end of the path.
QString recentCaption(QString file, const QWidget& shownIn) {
  if (file.startsWith(QDir::homePath() + '/')) file.replace(0, QDir::homePath().size(), "~");
  return plainCaption(shownIn.fontMetrics().elidedText(file, Qt::ElideLeft, px(380)));
}

}  // namespace

RecentFiles::RecentFiles(MainWindow& window)
    : QObject(&window),
      window_(window),
      menu_(named(new QMenu(tr("Open &recent"), &window), "recentMenu", tr("Recent pipelines"))) {
  auto* fileMenu = window.findChild<QMenu*>("fileMenu");
  fileMenu->insertMenu(window.findChild<QAction*>("exampleAction"), menu_);
  connect(fileMenu, &QMenu::aboutToShow, this, &RecentFiles::fillMenu);
  connect(&window.document(), &PipelineDocument::pathChanged, this, &RecentFiles::noteCurrent);
  noteCurrent();
}

void RecentFiles::noteCurrent() {
  if (const QString current = pathToQt(window_.document().path()); !current.isEmpty()) {
    QStringList files = rememberedFiles();
    files.removeAll(current);
    files.prepend(current);
    QSettings().setValue(kRecentKey, files.mid(0, kMostRecent));
  }
  fillCard();
}

void RecentFiles::fillMenu() {
  menu_->clear();
  for (const QString& file : reachableFiles())
    menu_->addAction(recentCaption(file, *menu_), this, [this, file] { openSoon(file); });
  menu_->setEnabled(!menu_->isEmpty());
  menu_->addSeparator();
  menu_
      ->addAction(tr("&Clear the list"), this,
                  [this] {
                    QSettings().remove(kRecentKey);
                    fillCard();
                  })
      ->setObjectName("clearRecentAction");
}

void RecentFiles::fillCard() {
  delete std::exchange(card_, nullptr);
  const QStringList files = reachableFiles().mid(0, kMostOnCard);
  if (files.isEmpty() || !window_.document().path().empty()) return;
  card_ = named(new QWidget, "empty.recent", tr("Recent pipelines"));
  auto* column = makeColumn(card_, 0);
  column->addSpacing(px(8));
  column->addWidget(makeDivider());
  column->addSpacing(px(8));
  column->addWidget(makeLabel(tr("Recent pipelines"), TextStyle::SmallStrong, Role::Muted));
  for (qsizetype index = 0; index < files.size(); ++index) {
    const QString& file = files[index];
    auto* button = makeIconButton("file", "empty.recent." + QString::number(index), file);
    button->setText(recentCaption(file, *button));
    button->setToolTip(plainTip(file));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(button, &QToolButton::clicked, this, [this, file] { openSoon(file); });
    column->addWidget(button);
  }
  window_.panels().canvas->emptyState().layout()->addWidget(card_);
}

// Opening a file deletes the button that asked for it.
void RecentFiles::openSoon(const QString& file) {
  QTimer::singleShot(0, this, [this, file] { window_.files().open({file}); });
}

}  // namespace tenon::ui

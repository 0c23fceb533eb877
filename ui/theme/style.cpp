#include "ui/theme/style.hpp"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include "ui/theme/icons.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

bool hasState(const QStyleOption& option, QStyle::State states) { return option.state.testFlags(states); }
bool isHovered(const QStyleOption& option) {
  return hasState(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}
bool isFilled(const QWidget* widget) {
  return widget != nullptr && widget->property(kFilledProperty).toBool();
}
bool hasKeyboardFocus(const QStyleOption& option) {
  return hasState(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void paintField(QPainter& painter, const QStyleOption& option) {
  const bool focused = hasState(option, QStyle::State_HasFocus);
  const QColor outline = focused                                   ? color(Role::Accent)
                         : hasState(option, QStyle::State_Enabled) ? color(Role::Outline)
                                                                   : color(Role::Divider);
  paintBox(painter, option.rect, px(6), color(Role::Surface), outline, focused ? 2 : 1);
}

void paintButton(QPainter& painter, const QStyleOption& option, bool outlined, bool filled) {
  const bool pressed = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
  QColor fill = tint(Role::Muted, pressed ? 0.2 : isHovered(option) ? 0.1 : 0);
  if (filled)
    fill = tint(Role::Accent, !hasState(option, QStyle::State_Enabled) ? 0.4
                              : pressed || isHovered(option)           ? 0.85
                                                                       : 1);
  if (hasKeyboardFocus(option))
    paintBox(painter, option.rect, px(6), fill, color(filled ? Role::Text : Role::Accent), 2);
  else
    paintBox(painter, option.rect, px(6), fill, tint(Role::Outline, outlined && !filled ? 1 : 0));
}

void paintTick(QPainter& painter, const QStyleOption& option) {
  const bool on = hasState(option, QStyle::State_On);
  if (hasKeyboardFocus(option))
    paintBox(painter, option.rect, px(4), Qt::transparent, color(Role::Accent), 2);
  const int inset = hasKeyboardFocus(option) ? 3 : 1;
  const QRect box = option.rect.adjusted(inset, inset, -inset, -inset);
  paintBox(painter, box, px(3), color(on ? Role::Accent : Role::Surface),
           color(on ? Role::Accent : Role::Outline));
  if (on) paintIcon(painter, box, "check", color(Role::Surface));
  if (hasState(option, QStyle::State_NoChange))
    paintBox(painter, box - (QMargins() + box.width() / 4), px(1), color(Role::Accent));
}

void paintBottomDivider(QPainter& painter, const QRect& rect) {
  painter.fillRect(rect, color(Role::Surface));
  painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, color(Role::Divider));
}

void paintTab(QPainter& painter, const QStyleOptionTab& tab) {
  const bool current = hasState(tab, QStyle::State_Selected);
  if (hasKeyboardFocus(tab))
    paintBox(painter, tab.rect.adjusted(2, 4, -2, -4), px(6), Qt::transparent, color(Role::Accent), 2);
  paintLine(painter, tab.rect, tab.text, font(TextStyle::Body),
            color(current || isHovered(tab) ? Role::Text : Role::Muted), Qt::AlignHCenter);
  if (current)
    painter.fillRect(tab.rect.adjusted(px(12), tab.rect.height() - 2, -px(12), 0), color(Role::Accent));
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
  QRectF track(bar.rect.left(), bar.rect.center().y() - 1, bar.rect.width(), 4);
  paintBox(painter, track, 2, color(Role::Divider));
  track.setWidth(track.width() * std::max(0, bar.progress - bar.minimum) /
                 std::max(1, bar.maximum - bar.minimum));
  paintBox(painter, track, 2, color(Role::Accent));
}

/// A selected row is tinted rather than inverted, so that its ticks, icons and colours still read.
template <class Option>
Option tintedSelection(const QStyleOption* option) {
  Option item = *qstyleoption_cast<const Option*>(option);
  item.palette.setColor(QPalette::Highlight, tint(Role::Accent, 0.16));
  item.palette.setColor(QPalette::HighlightedText, color(Role::Text));
  return item;
}

/// An icon and a word, centred together. Fusion would set them too close.
void paintCaption(QPainter& painter, const QStyleOption& option, const QIcon& icon, const QString& text,
                  Role role) {
  const bool enabled = hasState(option, QStyle::State_Enabled);
  const int left = option.rect.center().x() - (px(22) + option.fontMetrics.horizontalAdvance(text)) / 2;
  icon.paint(&painter, left, option.rect.center().y() - px(7), px(16), px(16), Qt::AlignCenter,
             enabled ? QIcon::Normal : QIcon::Disabled);
  paintLine(painter, option.rect.adjusted(left + px(22) - option.rect.left(), 0, 0, 0), text, painter.font(),
            tint(role, enabled ? 1 : 0.45));
}

class FlatStyle : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    switch (element) {
      case PE_PanelButtonCommand: return paintButton(*painter, *option, true, isFilled(widget));
      case PE_PanelButtonTool:
        return paintButton(*painter, *option, !hasState(*option, State_AutoRaise), false);
      case PE_IndicatorCheckBox:
      case PE_IndicatorItemViewItemCheck: return paintTick(*painter, *option);
      case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame != nullptr && frame->lineWidth > 0)
          return paintField(*painter, *option);
        break;
      case PE_Frame:
        return paintBox(*painter, option->rect, 0, Qt::transparent,
                        color(widget != nullptr && widget->isWindow() ? Role::Outline : Role::Divider));
      case PE_PanelMenu:
        return paintBox(*painter, option->rect, 0, color(Role::Surface), color(Role::Outline));
      case PE_IndicatorToolBarSeparator:
        return painter->fillRect(option->rect.center().x(), option->rect.center().y() - px(8), 1, px(16),
                                 color(Role::Divider));
      case PE_PanelStatusBar: return painter->fillRect(0, 0, widget->width(), 1, color(Role::Divider));
      case PE_PanelItemViewRow:
      case PE_PanelScrollAreaCorner:
      case PE_FrameFocusRect:
      case PE_FrameStatusBarItem:
      case PE_FrameTabBarBase: return;
      default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
  }

  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override {
    switch (element) {
      case CE_Splitter: return painter->fillRect(option->rect, color(Role::Divider));
      case CE_ToolBar:
      case CE_HeaderSection:
      case CE_HeaderEmptyArea: return paintBottomDivider(*painter, option->rect);
      case CE_MenuBarEmptyArea: return painter->fillRect(option->rect, color(Role::Surface));
      case CE_MenuBarItem:
        painter->fillRect(option->rect, color(Role::Surface));
        if (hasState(*option, State_Selected)) paintBox(*painter, option->rect, px(4), tint(Role::Muted));
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): Fusion adds a line.
        return QCommonStyle::drawControl(element, option, painter, widget);
      case CE_HeaderLabel: {
        const auto& label = *qstyleoption_cast<const QStyleOptionHeader*>(option);
        return paintLine(*painter, label.rect, label.text, font(TextStyle::Small), color(Role::Muted),
                         label.textAlignment);
      }
      case CE_ItemViewItem: {
        const auto item = tintedSelection<QStyleOptionViewItem>(option);
        return QProxyStyle::drawControl(element, &item, painter, widget);
      }
      case CE_MenuItem: {
        const auto item = tintedSelection<QStyleOptionMenuItem>(option);
        return QProxyStyle::drawControl(element, &item, painter, widget);
      }
      case CE_TabBarTab: return paintTab(*painter, *qstyleoption_cast<const QStyleOptionTab*>(option));
      case CE_ProgressBar:
        return paintProgress(*painter, *qstyleoption_cast<const QStyleOptionProgressBar*>(option));
      case CE_RubberBand:
        return paintBox(*painter, option->rect, 0, tint(Role::Accent, 0.08), color(Role::Accent));
      case CE_PushButtonLabel:
        if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option); isFilled(widget))
          return paintCaption(*painter, *option, button->icon, button->text, Role::Surface);
        break;
      case CE_ToolButtonLabel:
        if (const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
            button->toolButtonStyle == Qt::ToolButtonTextBesideIcon)
          return paintCaption(*painter, *option, button->icon, button->text, Role::Text);
        break;
      default: break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
  }

  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                          const QWidget* widget) const override {
    if (control == CC_ComboBox) {
      paintField(*painter, *option);
      const QRect arrow(option->rect.right() - px(20), option->rect.center().y() - px(7), px(16), px(16));
      paintIcon(*painter, arrow, "chevron", color(Role::Muted));
    } else if (control == CC_ScrollBar) {
      painter->fillRect(option->rect, color(Role::Surface));
      const QRect slider = subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2);
      paintBox(*painter, slider, px(3), tint(Role::Outline, isHovered(*option) ? 1 : 0.5));
    } else {
      QProxyStyle::drawComplexControl(control, option, painter, widget);
      // Qt paints no panel, and so no ring, for a flat button that the pointer is not over.
      if (control == CC_ToolButton && hasKeyboardFocus(*option))
        paintBox(*painter, option->rect, px(6), Qt::transparent, color(Role::Accent), 2);
    }
  }

  QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override {
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const bool padded = element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0;
    return padded ? rect.adjusted(px(4), 0, -px(4), 0) : rect;
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override {
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
      case CT_PushButton: return {std::max(size.width(), contents.width() + px(24)), px(28)};
      case CT_LineEdit:
      case CT_ComboBox: return {size.width(), px(28)};
      case CT_ToolButton: return QSize(contents.width() + px(8), size.height()).expandedTo({px(28), px(28)});
      case CT_TabBarTab: return {contents.width(), px(32)};
      case CT_MenuItem: return size + QSize(px(8), px(4));
      case CT_ItemViewItem: return size.expandedTo({0, px(24)});
      default: return size;
    }
  }

  int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
    switch (metric) {
      case PM_SplitterWidth: return 1;
      case PM_ScrollBarExtent: return px(10);
      case PM_TabBarTabHSpace: return px(24);
      case PM_IndicatorWidth:
      case PM_IndicatorHeight:
      case PM_ButtonIconSize:
      case PM_SmallIconSize:
      case PM_ToolBarIconSize: return px(16);
      case PM_ToolBarItemMargin:
      case PM_ToolBarItemSpacing:
      case PM_MenuBarHMargin:
      case PM_MenuVMargin: return px(4);
      default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    switch (hint) {
      case SH_ComboBox_Popup:
      case SH_ComboBox_AllowWheelScrolling:  // Scrolling a form must not change what passes under the
                                             // pointer.
      case SH_DialogButtonBox_ButtonsHaveIcons:
      case SH_EtchDisabledText:
      case SH_RubberBand_Mask:
      case SH_UnderlineShortcut: return 0;
      default: return QProxyStyle::styleHint(hint, option, widget, result);
    }
  }
};

}  // namespace

QStyle* makeStyle() { return new FlatStyle; }

}  // namespace tenon::ui

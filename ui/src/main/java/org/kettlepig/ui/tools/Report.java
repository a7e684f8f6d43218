package org.kettlepig.ui.tools;

import java.util.Map;
import java.util.TreeMap;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;
import org.kettlepig.ui.look.Ink;
import org.kettlepig.ui.look.Widgets;

/** A list of verdicts that wraps, can be copied, and may link each to a place in the script. */
public final class Report {
  private final StyledText text;
  private final TreeMap<Integer, Runnable> links = new TreeMap<>();

  public Report(Composite parent, int style) {
    text = new StyledText(parent, style | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setMargins(Widgets.GAP, Widgets.GAP, Widgets.GAP, Widgets.GAP);
    text.setAlwaysShowScrollBars(false);
    text.setLineSpacing(3);
    text.setCaret(null);
    text.addListener(SWT.MouseUp, event -> follow());
  }

  public Control control() {
    return text;
  }

  public void clear() {
    text.setText("");
    links.clear();
  }

  /** Replaces the list by a quiet line of text. */
  public void hint(String hint) {
    clear();
    append(hint, Ink.MUTED, SWT.NORMAL);
  }

  /** Adds an entry, whose subject is a link where there is somewhere to go. */
  public void add(
      Ink ink,
      String verdict,
      String subject,
      String detail,
      @Nullable String remedy,
      @Nullable Runnable link) {
    if (text.getCharCount() > 0) {
      text.append("\n");
    }
    int indent = Widgets.digits(text, 12);
    text.setTabStops(new int[] {indent});
    text.setWrapIndent(indent);
    links.put(text.getCharCount(), link == null ? () -> {} : link);
    append(verdict + "\t", ink, SWT.BOLD);
    if (!subject.isEmpty()) {
      append(subject, link == null ? Ink.PLAIN : Ink.ACCENT, SWT.BOLD);
      text.append("   ");
    }
    append(detail.replace("\n", "\n\t"), Ink.PLAIN, SWT.NORMAL);
    if (remedy != null) {
      append("\n\t" + remedy.replace("\n", "\n\t"), Ink.MUTED, SWT.NORMAL);
    }
  }

  /** Scrolls an entry, counted from 0, to the top, as far as the list allows. */
  void show(int entry) {
    links.keySet().stream()
        .skip(entry)
        .findFirst()
        .ifPresent(start -> text.setTopIndex(text.getLineAtOffset(start)));
  }

  void showEnd() {
    show(links.size() - 1);
  }

  private void append(String words, Ink ink, int weight) {
    int start = text.getCharCount();
    text.append(words);
    text.setStyleRange(new StyleRange(start, words.length(), ink.on(text), null, weight));
  }

  private void follow() {
    Map.Entry<Integer, Runnable> link = links.floorEntry(text.getCaretOffset());
    if (link != null && text.getSelectionCount() == 0) {
      link.getValue().run();
    }
  }
}

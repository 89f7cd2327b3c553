#include "instructor/authoring/assignment_page.hpp"

#include <fmt/format.h>

namespace fenkit {
namespace {

struct StepTable {
  size_t header;        // The index of its first line.
  size_t pointsColumn;  // 0 if it has none.
  std::vector<StepRow> rows;
};

Strings cellsOf(const std::string& line) {
  static const Pattern edges(R"(^\s*\||(?<!\\)\|\s*$)");
  static const Pattern bar(R"(\s*(?<!\\)\|\s*)");
  return split(trim(bar.replace(edges.replace(line, ""), "\n")), '\n');
}

std::vector<StepTable> stepTables(const Strings& lines) {
  static const Pattern header(R"((?i)^\s*\|\s*step\s*\|)");
  std::vector<StepTable> tables;
  Strings seen;
  std::string heading;
  bool inCode = false;
  for (size_t i = 0; i < lines.size(); i++) {
    inCode = inCode != lines[i].starts_with("```");
    heading = !inCode && lines[i].starts_with('#') ? lines[i] : heading;
    if (inCode || !header.foundIn(lines[i])) {
      continue;
    }
    const Strings titles = cellsOf(lowerCase(lines[i]));
    const auto points = std::find(titles.begin(), titles.end(), "points");
    StepTable table{
        i, points == titles.end() ? 0 : static_cast<size_t>(points - titles.begin()), {}};
    for (size_t row = i + 2; row < lines.size() && trim(lines[row]).starts_with('|'); row++) {
      const Strings cells = cellsOf(lines[row]);
      table.rows.push_back({row + 1, replaceAll(cells[0], "`", ""), heading, std::nullopt});
      if (table.pointsColumn != 0 && table.pointsColumn < cells.size()) {
        table.rows.back().points = cells[table.pointsColumn];
      }
    }
    if (!table.rows.empty() && (table.pointsColumn != 0 || !hasItem(seen, table.rows[0].step))) {
      for (const StepRow& row : table.rows) {
        seen.push_back(row.step);
      }
      tables.push_back(std::move(table));
    }
  }
  return tables;
}

void setPointsCell(std::string& line, size_t column, const std::string& text) {
  Strings cells = cellsOf(line);
  if (column == 0) {
    cells.insert(cells.begin() + 1, text);
  } else if (column < cells.size()) {
    cells[column] = text;
  }
  line = "| " + join(cells, " | ") + " |";
}

}  // namespace

std::vector<StepRow> stepRows(const std::string& page) {
  std::vector<StepRow> rows;
  for (const StepTable& table : stepTables(splitLines(page))) {
    append(rows, table.rows);
  }
  return rows;
}

std::string withPoints(const std::string& page, const Assignment& assignment) {
  Strings lines = splitLines(page);
  if (stepTables(lines).empty()) {
    append(lines, {"", "## Points", "", "| Step | Kind |", "|---|---|"});
    for (const Step& step : assignment.steps) {
      lines.push_back(
          fmt::format("| `{}` | {} |", step.name, step.extraCredit ? "Extra credit" : "Required"));
    }
  }
  for (const StepTable& table : stepTables(lines)) {
    setPointsCell(lines[table.header], table.pointsColumn, "Points");
    setPointsCell(lines[table.header + 1], table.pointsColumn, "---:");
    for (const StepRow& row : table.rows) {
      const auto step = std::ranges::find_if(
          assignment.steps, [&](const Step& each) { return each.name == row.step; });
      setPointsCell(lines[row.line - 1], table.pointsColumn,
                    std::to_string(step == assignment.steps.end() ? 0 : step->points));
    }
  }
  return join(lines, "\n") + "\n";
}

}  // namespace fenkit

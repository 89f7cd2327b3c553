#include "mend/changes.hpp"

#include <fmt/format.h>

#include <tuple>

#include "mend/rule_values.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxEditedLineBytes = 400;
constexpr size_t kMaxMatchesOfARule = 400;

struct MatchPlace {
  std::vector<Span> groups;
  Span literal;
};

std::vector<MatchPlace> matchesOf(const SlipRule& rule, const SourceFile& file,
                                  const LineDistances& distances) {
  using Scope = SlipRule::Scope;
  std::vector<MatchPlace> matches;
  const auto search = [&](std::string_view text, Span literal) {
    for (std::vector<Span>& groups : rule.find.findAll(text)) {
      for (Span& group : groups) {
        group.at += literal.at;
      }
      if (matches.empty() || matches.back().groups[0].at != groups[0].at ||
          matches.back().groups[0].size != groups[0].size) {
        matches.push_back({std::move(groups), literal});
      }
    }
  };
  if (rule.scope == Scope::Code || rule.scope == Scope::Source) {
    search(rule.scope == Scope::Code ? file.code : file.uncommented, {});
  } else {
    for (const Literal& literal : file.literals) {
      const Span span = rule.scope == Scope::Literal ? literal.whole : literal.inside;
      if (literal.isPattern == (rule.scope == Scope::Pattern) && span.size < kMaxEditedLineBytes) {
        search(span.of(file.text), span);
      }
    }
  }
  if (matches.size() > kMaxMatchesOfARule) {
    std::stable_partition(matches.begin(), matches.end(), [&](const MatchPlace& each) {
      return distances.of(file.name, file.lineAt(each.groups[0].at)) < LineDistances::kFar;
    });
    matches.resize(kMaxMatchesOfARule);
  }
  return matches;
}

// $0 to $9 are the match and its groups, and @ is the value from `with`. A new line is indented.
std::string expandedPut(const std::string& put, const MatchPlace& match, const std::string& value,
                        const SourceFile& file) {
  std::string text;
  for (size_t i = 0; i < put.size(); i++) {
    if (put[i] == '$' && put[i + 1] >= '0' && put[i + 1] <= '9') {
      const auto group = static_cast<size_t>(put[++i] - '0');
      text += group < match.groups.size() ? match.groups[group].of(file.text) : "";
    } else if (put[i] == '\n') {
      text += "\n" + file.indentAt(match.groups[0].at);
    } else {
      text += put[i] == '@' ? value : put.substr(i, 1);
    }
  }
  return text;
}

// It would swallow the edits that are combined after it.
bool leavesALiteralOpen(const SourceFile& file, const Change& change) {
  const std::string code = bareCode(changedText(file, change, file.line(change.line)) + "\n");
  return std::count(code.begin(), code.end(), '"') % 2 != 0 || contains(code, "''");
}

// The same words in a test or in a call may steer the program.
bool onlyChangesText(const SourceFile& file, const Change& change) {
  static const Pattern prints(R"(\Athrow\b|\b(?:cout|cerr|clog|f?printf|puts|putchar)\b)");
  static const Pattern steers(R"([=!]=|\?|\w\((?<!string\())");
  static const Pattern comparesALiteral(R"([=!]= *["']|["'] *[=!]=)");
  const std::vector<const Statement*> path = file.outline.statementsAround(change.span);
  const bool isInHead =
      !path.empty() && path.back()->kind != Statement::Kind::Block &&
      (!path.back()->parts.empty() || path.back()->kind == Statement::Kind::Label);
  const std::string code =
      (path.empty() || !path.back()->parts.empty() ? file.line(change.line) : path.back()->span)
          .of(file.code);
  return change.slip->onlyText && !isInHead &&
         !(prints.foundIn(code) ? comparesALiteral : steers).foundIn(code);
}

class ChangeLister {
 public:
  ChangeLister(const SourceFiles& files, const Slips& slips, const Clues& clues, Purpose purpose)
      : files_(files), slips_(slips), clues_(clues), purpose_(purpose) {}

  Changes list() {
    for (const SourceFile& file : files_) {
      for (const SlipRule& rule : slips_.rules) {
        throwIfInterrupted();
        if (serves(rule)) {
          addChangesBy(rule, file);
        }
      }
    }
    for (auto& [habit, sites] : sitesByHabit_) {
      if (sites.size() > 1) {
        changes_.push_back(sites[0]);
        changes_.back().elsewhere.assign(sites.begin() + 1, sites.end());
      }
    }
    return std::move(changes_);
  }

 private:
  struct Replacement {
    Span span;
    std::string text;
  };

  bool serves(const SlipRule& rule) const {
    if (purpose_ == Purpose::Build) {
      return rule.error && rule.error->foundIn(clues_.firstError);
    }
    return !rule.error && (purpose_ == Purpose::Verify ? rule.verify : rule.cost < kCostOfDropping);
  }

  std::optional<Change> add(const SlipRule& rule, const SourceFile& file,
                            const Replacement& replacement, const std::string& habit) {
    std::optional<Change> change =
        changeAt(file, replacement.span, replacement.text, rule.slip, rule.cost);
    if (!change || (purpose_ != Purpose::Build && leavesALiteralOpen(file, *change)) ||
        (purpose_ != Purpose::Verify && switchesCodeOff(file, *change))) {
      return std::nullopt;
    }
    change->anywhere = rule.anywhere;
    change->changesLogic = purpose_ == Purpose::Build
                               ? rule.guess
                               : !rule.slip.onlyText || !onlyChangesText(file, *change);
    change->habit = rule.everywhere ? habit : "";
    const auto [entry, isNew] = known_.try_emplace(
        {file.name, change->line, changedText(file, *change, file.line(change->line))},
        changes_.size());
    if (isNew) {
      changes_.push_back(*change);
    } else if (change->cost < changes_[entry->second].cost) {
      changes_[entry->second] = *change;
    }
    return change;
  }

  void addChangesBy(const SlipRule& rule, const SourceFile& file) {
    const ValueSource valuesFor = valueSourceNamed(rule.with);
    std::map<std::pair<size_t, std::string>, Replacement> byLineAndHabit;
    for (const MatchPlace& match : matchesOf(rule, file, clues_.distances)) {
      const Span span = match.groups[0];
      const auto named = std::find_if(match.groups.begin() + 1, match.groups.end(),
                                      [](const Span& group) { return group.size > 0; });
      const std::string name = (named == match.groups.end() ? span : *named).of(file.text);
      const RuleMatch found{slips_, files_, clues_, file, span, match.literal, span.of(file.text),
                            name};
      for (const std::string& value : valuesFor(found)) {
        for (const std::string& put : rule.put) {
          const std::string text = expandedPut(put, match, value, file);
          const std::string habit =
              fmt::format("{} {} {}", &rule - slips_.rules.data(), put,
                          value.empty() || put != "@" ? value : found.text + " " + value);
          add(rule, file, {span, text}, habit);
          Replacement& all =
              byLineAndHabit
                  .try_emplace({file.lineAt(span.at), habit}, Replacement{{span.at, 0}, ""})
                  .first->second;
          if (span.at >= all.span.end()) {
            all.text += Span{all.span.end(), span.at - all.span.end()}.of(file.text) + text;
            all.span.size = span.end() - all.span.at;
          }
        }
      }
    }
    for (const auto& [key, all] : byLineAndHabit) {
      const std::optional<Change> change = rule.together && purpose_ != Purpose::Verify
                                               ? add(rule, file, all, key.second)
                                               : std::nullopt;
      // What is not always a slip may be right on the lines that the compiler passes.
      if (change && rule.everywhere &&
          (purpose_ != Purpose::Build || rule.cost == 0 ||
           clues_.blamedLines.contains({file.name, change->line}))) {
        sitesByHabit_[key.second].push_back(*change);
      }
    }
  }

  const SourceFiles& files_;
  const Slips& slips_;
  const Clues& clues_;
  Purpose purpose_;
  Changes changes_;
  std::map<std::tuple<std::string, size_t, std::string>, size_t> known_;  // By the changed line.
  std::map<std::string, Changes> sitesByHabit_;
};

}  // namespace

std::optional<Change> changeAt(const SourceFile& file, Span span, std::string text,
                               const Slip& slip, int cost) {
  const size_t number = file.lineAt(span.at);
  const Span line = file.line(number);
  if (span.end() > line.end() || line.size > kMaxEditedLineBytes) {
    return std::nullopt;
  }
  while (span.size > 0 && !text.empty() && file.text[span.end() - 1] == text.back()) {
    span.size--;
    text.pop_back();
  }
  while (span.size > 0 && !text.empty() && file.text[span.at] == text[0]) {
    span = {span.at + 1, span.size - 1};
    text.erase(0, 1);
  }
  if (span.size == 0 && text.empty()) {
    return std::nullopt;
  }
  return Change{file.name, number, span, std::move(text), &slip, cost};
}

std::string changedText(const SourceFile& file, const Change& change, Span within) {
  std::string text = within.of(file.text);
  for (auto part = change.elsewhere.rbegin(); part != change.elsewhere.rend(); ++part) {
    text.replace(part->span.at - within.at, part->span.size, part->text);
  }
  return text.replace(change.span.at - within.at, change.span.size, change.text);
}

const SourceFile& fileNamed(const SourceFiles& files, const std::string& name) {
  return *std::ranges::find_if(files, [&](const SourceFile& file) { return file.name == name; });
}

int distanceOf(const Change& change, const LineDistances& distances) {
  int least = distances.of(change.file, change.line);
  for (const Change& other : change.elsewhere) {
    least = std::min(least, distances.of(other.file, other.line));
  }
  return least;
}

int rankOf(const Change& change, const LineDistances& distances) {
  const int distance = distanceOf(change, distances);
  return change.cost == 0 ? 0 : change.cost + (change.anywhere ? std::min(distance, 1) : distance);
}

bool switchesCodeOff(const SourceFile& file, const Change& change) {
  static const Pattern idle(R"((?x)
      (?:^|[(;{=]|&&|\|\||\breturn) \ *+ ([A-Za-z_][\w.\[\]()]*) \ * (?:[<>]=?|[=!]=|[-=]) \ * \1 \ * [;)&|]
    | \b(?:if|while) \ * \( \ * (?:false|!true|0) \ * \) | && \ * false\b | \|\| \ * true\b | \* \ * 0 (?![\w.])
    | \bfor \ * \( [^;]*? (\w+) \ * = \ * (?: (\w+) \ * ; \ * \2 \ * (?:[<>]|!=) \ * \3 \ * ; | 0 \ * ; \ * \2 \ * > (?!=)))");
  const Span line = file.line(change.line);
  return idle.findAll(changedText(file, change, line)).size() >
         idle.findAll(line.of(file.text)).size();
}

Changes changesIn(const SourceFiles& files, const Slips& slips, const Clues& clues,
                  Purpose purpose) {
  return ChangeLister(files, slips, clues, purpose).list();
}

}  // namespace fenkit

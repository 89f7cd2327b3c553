// The routes and their guards, on the second assignment.
#include <sodium.h>

#include "instructor/classroom/site.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Value bodyWith(const std::string& key, Value value) {
  return Value::table().set(key, std::move(value));
}

Value filesBody(const Files& files) {
  Value table = Value::table();
  for (const auto& [name, text] : files) {
    table.set(name, text);
  }
  return bodyWith("files", table);
}

Value uploadBody(const Files& files) {
  Files encoded;
  for (const auto& [name, bytes] : files) {
    std::string text(2 * bytes.size() + 8, '\0');
    encoded[name] = sodium_bin2base64(text.data(), text.size(),
                                      reinterpret_cast<const unsigned char*>(bytes.data()),
                                      bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  }
  return filesBody(encoded);
}

struct Answer {
  int status;
  std::string body;

  Value operator[](const std::string& key) const { return parseJson(body).value()[key]; }
};

class RoomRoutes : public testing::Test {
 protected:
  void SetUp() override { start(); }

  void start(const Strings& roster = {}, const std::string& url = "") {
    site.reset();
    room.reset();
    room.emplace(assignment, out.path(), "Blue-Fox", roster);
    site.emplace(assignment, *room, grader, RoomAddress("127.0.0.1", "127.0.0.1", 8065, url),
                 loadPageFiles());
    teacher = room->settings().teacherKey;
  }

  Answer send(const std::string& method, const std::string& path, const std::string& token,
              const std::string& body, Files headers = {}, const std::string& peer = "127.0.0.1") {
    headers.insert({{"host", "127.0.0.1:8065"},
                    {"authorization", "Bearer " + token},
                    {"content-length", std::to_string(body.size())}});
    const HttpResponse response =
        site->answer({method, path, peer, headers, [&](size_t) { return body; }});
    return {response.status, response.body};
  }
  Answer get(const std::string& route, const std::string& token) {
    return send("GET", "/api/" + route, token, "");
  }
  Answer post(const std::string& route, const std::string& token, const Value& body = {}) {
    return send("POST", "/api/" + route, token, body.isNull() ? "" : toJson(body));
  }
  Answer tryToJoin(const std::string& name, const std::string& code = "blue fox") {
    return post("join", "", bodyWith("code", code).set("name", name));
  }
  std::string join(const std::string& name) { return tryToJoin(name)["token"].text(); }
  Value idOf(const std::string& token) { return bodyWith("id", get("work", token)["id"]); }
  Files folderOf(const std::string& name) const { return readFolder(out / "students" / name); }

  TinyKit kit;
  Folder out;
  Assignment assignment = kit.load();
  Grader grader{assignment, classroomOptions({}, out.path())};
  std::optional<Room> room;
  std::optional<Site> site;
  std::string teacher;
};

TEST_F(RoomRoutes, ACheckIsTheTerminalsAndItsFilesCanBeGraded) {
  const Files work = TinyKit::work("if (text == \"bc\") return text;");
  const Answer answer = post("check", join("Inês O'Dea"), filesBody(work));
  ASSERT_EQ(answer.status, 200) << answer.body;
  EXPECT_EQ(answer["score"].integer(), 8);
  EXPECT_EQ(folderOf("Inês O'Dea"), work);
  EXPECT_EQ(answer.body,
            toJson(shell("fenkit check --json --dir students/In*", out.path()).json(), -1));

  post("check", join("bo_12_assignsubmission_file"), filesBody(TinyKit::work()));
  shell("fenkit grade-class students --out graded", out.path());
  const Value students = parseJson(readFile(out / "graded/results.json")).value()["submissions"];
  ASSERT_EQ(students.items().size(), 2U);
  EXPECT_EQ(students.items()[0]["score"].integer(), 10);
  EXPECT_EQ(students.items()[1]["student"].text(), "Inês O'Dea");
}

TEST_F(RoomRoutes, JoiningNeedsTheCodeAndAFreeName) {
  EXPECT_EQ(tryToJoin("Ada", "red fox").status, 403);
  EXPECT_EQ(join("Ada Lin").size(), 32U);
  EXPECT_EQ(tryToJoin(" ADA  lin").status, 409);
  for (const std::string& name : Strings{"", "..", "a\nb", "a\x1b[31m", std::string(61, 'a')}) {
    EXPECT_EQ(tryToJoin(name).status, 400) << name;
  }
  out.add({{"students/Bo/shout.cpp", "someone else's"}});
  EXPECT_FALSE(contains(get("work", join("Bo")).body, "someone else's"));

  start({"Ada Lin", "Cy Roth"});
  EXPECT_EQ(post("names", "", bodyWith("code", "wrong")).status, 403);
  EXPECT_EQ(post("names", "", bodyWith("code", "bluefox"))["names"].texts(), Strings{"Cy Roth"});
  EXPECT_EQ(tryToJoin("Dee").status, 400);
  EXPECT_EQ(get("work", join("cy roth"))["name"].text(), "Cy Roth");
}

TEST_F(RoomRoutes, GuessesAreSlowedForTheAddressThatMakesThem) {
  start({}, "https://lab.example.edu");
  const auto guess = [&](const std::string& code, const std::string& peer, const std::string& via) {
    return send("POST", "/api/names", "", toJson(bodyWith("code", code)),
                {{"x-forwarded-for", via}}, peer)
        .status;
  };
  // Only a proxy on this machine is believed, and only in what it added itself.
  for (const std::string peer : {"192.0.2.1", "127.0.0.1"}) {
    int wrong = 0;
    while (wrong < 100 && guess("no", peer, std::to_string(wrong) + ", 192.0.2.9") == 403) {
      wrong++;
    }
    EXPECT_TRUE(wrong >= 10 && wrong < 20) << wrong;
    EXPECT_EQ(guess("bluefox", peer, "192.0.2.9"), 429);
  }
  EXPECT_EQ(guess("bluefox", "127.0.0.1", "192.0.2.10"), 200);
}

TEST_F(RoomRoutes, EachKeyOpensOnlyItsOwnRoutes) {
  const std::string student = join("Ada");
  const std::string projector = room->settings().projectorKey;
  WorkQueue queue(1, std::chrono::hours(1));
  Routes routes = studentRoutes(assignment, *room, grader, queue);
  routes.merge(teacherRoutes(assignment, *room, grader, queue, ""));
  EXPECT_GT(routes.size(), 20U);
  for (const auto& [path, route] : routes) {
    const Strings wrongKeys = path.starts_with("/api/teacher/") ? Strings{"", student, projector}
                              : path == "/api/projector"        ? Strings{"", student}
                              : path == "/api/join" || path == "/api/names"
                                  ? Strings{}
                                  : Strings{"", student + "0", projector, teacher};
    for (const std::string& key : wrongKeys) {
      EXPECT_EQ(send(route.method, path, key, "{}").status, 401) << path;
    }
  }
}

TEST_F(RoomRoutes, OtherSitesAreRefusedAndNoPathLeadsToAFile) {
  const auto status = [&](const Files& headers) {
    return send("GET", "/", "", "", headers).status;
  };
  EXPECT_EQ(status({{"host", "localhost:9000"}, {"origin", "http://localhost:9000"}}), 200);
  EXPECT_EQ(status({{"host", "[::1]:8065"}}), 200);
  for (const std::string host : {"", "other.example", "127.0.0.1.other.example:8065"}) {
    EXPECT_EQ(status({{"host", host}, {"origin", "http://" + host}}), 403) << host;
  }
  for (const std::string origin : {"null", "http://other.example", "http://127.0.0.1:8066"}) {
    EXPECT_EQ(status({{"origin", origin}}), 403) << origin;
  }
  for (const std::string path : {"/solutions/shout.cpp", "/classroom/../../../solutions/shout.cpp",
                                 "/.classroom/room.json", "/students/Ada/shout.cpp", "/board"}) {
    EXPECT_EQ(send("GET", path, teacher, "").status, 404) << path;
  }
  start({}, "https://Lab.example.edu:443/");
  EXPECT_EQ(status({{"host", "lab.example.edu"}, {"origin", "https://lab.example.edu"}}), 200);
  EXPECT_EQ(get("projector", teacher)["url"].text(), "https://lab.example.edu/");
  EXPECT_THROW(start({}, "https://lab.example.edu/room"), UsageError);
}

TEST_F(RoomRoutes, CodeSeesNeitherOthersWorkNorSecrets) {
  post("save", join("Ada"), filesBody(TinyKit::work()));
  const std::string token = join("Bo");
  for (const fs::path& secret : {out / "students/Ada/shout.cpp", kit / "solutions/shout.cpp",
                                 out / ".classroom/room.json"}) {
    ASSERT_TRUE(fs::exists(secret));
    const Files reader = TinyKit::work("if (fopen(\"" + secret.string() + "\", \"r\")) abort();");
    EXPECT_EQ(post("check", token, filesBody(reader))["score"].integer(), 10) << secret;
  }
  const Files includer = {{"shout.cpp", sourceThatIncludes(out / "students/Ada/shout.cpp")}};
  EXPECT_EQ(post("check", token, filesBody(includer))["status"].text(), "does_not_compile");
}

TEST_F(RoomRoutes, WhatIsMalformedOrPastALimitChangesNothing) {
  const std::string token = join("Ada");
  const Files before = folderOf("Ada");
  for (const std::string name : {"../Bo/shout.cpp", "/tmp/a.cpp", ".hidden.cpp", "run.sh",
                                 "Shout.cpp", "a.cpp\n", "shout.cpp.1.bak"}) {
    EXPECT_EQ(post("check", token, filesBody({{"shout.cpp", "new"}, {name, ""}})).status, 400);
  }
  for (const std::string body : {"{", "[]", R"({"files": []})", R"({"files": {"shout.cpp": 1}})",
                                 R"({"files": {"shout.cpp": null}})", "{\"files\": \"\xff\"}"}) {
    EXPECT_EQ(send("POST", "/api/check", token, body).status, 400) << body;
  }
  EXPECT_EQ(send("POST", "/api/save", token, std::string(100'000, '[')).status, 413);
  Files many;
  for (size_t i = 0; i < kMostWorkFiles; i++) {
    many[std::to_string(i) + ".hpp"] = "";
  }
  EXPECT_EQ(post("save", token, filesBody(many)).status, 413);
  const Answer large =
      post("save", token, filesBody({{"a.hpp", std::string(kMostWorkBytes, ' ')}}));
  EXPECT_TRUE(says(large["error"].text(), "30 files and 500 KB"));
  EXPECT_EQ(post("run", token, bodyWith("input", std::string(1001, 'a'))).status, 400);
  EXPECT_EQ(folderOf("Ada"), before);

  int answered = 0;
  while (answered < 5000 && get("status", token).status == 200) {
    answered++;
  }
  EXPECT_TRUE(answered > 150 && answered < 5000) << answered;
  for (size_t i = 1; i < kMostStudents; i++) {
    ASSERT_EQ(tryToJoin(std::to_string(i)).status, 200);
  }
  EXPECT_TRUE(says(tryToJoin("One more")["error"].text(), "full: it takes 500"));
}

TEST_F(RoomRoutes, WhatAnotherTabOrAResetReplacesIsKept) {
  const std::string token = join("Ada");
  const Value stub = get("work", token)["hashes"];
  const auto save = [&](const std::string& text, const Value& bases) {
    return post("save", token, filesBody({{"shout.cpp", text}}).set("bases", bases));
  };
  EXPECT_TRUE(save("one", stub)["kept"].items().empty());
  EXPECT_EQ(save("two", stub)["kept"].items().size(), 1U);
  post("reset", token, bodyWith("file", "shout.cpp"));
  EXPECT_EQ(folderOf("Ada"), (Files{{"shout.cpp", assignment.files[0].stub},
                                    {"shout.cpp.1.bak", "one"},
                                    {"shout.cpp.2.bak", "two"}}));
  EXPECT_EQ(post("restore", token, bodyWith("copy", "../Ada/shout.cpp.1.bak")).status, 404);
  post("restore", token, bodyWith("copy", "shout.cpp.1.bak"));
  EXPECT_EQ(folderOf("Ada").at("shout.cpp"), "one");
  for (size_t i = 0; i < kMostCopies; i++) {
    save(std::to_string(i), stub);
  }
  EXPECT_EQ(get("copies", token)["copies"].items().size(), kMostCopies);
}

TEST_F(RoomRoutes, UploadsAndZipsAreTheTerminals) {
  const std::string token = join("Ada");
  post("save", token, filesBody({{"shout.cpp", "earlier"}}));
  const std::string source = TinyKit::work().at("shout.cpp");
  const std::string zip = makeZip({{"lab/Shout (1).cpp", replaceAll(source, "\n", "\r\n")}});
  EXPECT_EQ(post("upload", token, uploadBody({{"lab.zip", zip}}))["files"].texts(),
            Strings{"shout.cpp"});
  post("upload", token, uploadBody({{"helper.hpp", "int helper();"}}));
  EXPECT_TRUE(says(post("upload", token, uploadBody({{"Shout.java", ""}})).body, "not Java"));
  EXPECT_EQ(post("upload", token, uploadBody({{"cut.zip", zip.substr(0, 20)}})).status, 400);
  EXPECT_EQ(folderOf("Ada"), (Files{{"shout.cpp", source},
                                    {"helper.hpp", "int helper();"},
                                    {"shout.cpp.1.bak", "earlier"}}));
  out.add({{"page.zip", get("pack", token).body}});
  shell("fenkit pack --dir students/Ada --out terminal.zip", out.path());
  EXPECT_EQ(readUpload(out / "page.zip").sources, readUpload(out / "terminal.zip").sources);
}

TEST_F(RoomRoutes, RunsOnAnInputAndNeedsNoHintsOrPages) {
  fs::remove(kit / "docs/assignment.md");
  fs::remove(kit / "grader/assignment/hints.toml");
  start();
  const std::string token = join("Ada");
  post("save", token, filesBody(TinyKit::work(R"(printf("\033[31m%s", text.c_str());)")));
  EXPECT_EQ(post("run", token, bodyWith("input", "$(id) é"))["output"].text(), "\\x1b[31m$(id) é");
  post("save", token, filesBody(TinyKit::work("for (volatile int i = 0;; i = 0) {}")));
  EXPECT_FALSE(post("run", token, bodyWith("input", "a"))["trouble"]["failures"].items().empty());

  EXPECT_TRUE(get("assignment", token)["pages"].keys().empty());
  EXPECT_EQ(post("hint", token, bodyWith("step", "words")).status, 404);
  kit.add({{"grader/assignment/hints.toml", "words = ['one', 'two']"},
           {"docs/assignment.md", "# Shout\n<script>x</script>"},
           {"docs/instructors.md", "secret"}});
  start();
  EXPECT_EQ(toJson(get("assignment", token)["pages"], -1),
            R"({"assignment.md":"<h1>Shout</h1>\n<p>&lt;script&gt;x&lt;/script&gt;</p>\n"})");
  EXPECT_EQ(post("hint", token, bodyWith("step", "words"))["hints"].texts(), Strings{"one"});
  EXPECT_TRUE(says(shell("fenkit hint words --dir students/Ada", out.path()).out, "Hint 2 of 2"));
}

TEST_F(RoomRoutes, TheTeacherRenewsRemovesAndClosesAndAllOfItOutlivesARestart) {
  const std::string lost = join("Ada");
  const std::string unwanted = join("Bo");
  post("check", lost, filesBody(TinyKit::work()));
  const std::string renewed =
      split(post("teacher/link", teacher, idOf(lost))["link"].text(), '=')[1];
  post("teacher/remove", teacher, idOf(unwanted));
  post("teacher/close", teacher, bodyWith("closed", true));
  EXPECT_THROW(Room(assignment, out.path(), "", {}), UsageError);
  const std::string teacherBefore = teacher;
  start();

  EXPECT_EQ(teacher, teacherBefore);
  EXPECT_EQ(get("work", lost).status, 401);
  EXPECT_EQ(get("work", unwanted).status, 401);
  EXPECT_TRUE(fs::exists(out / "removed/Bo/shout.cpp") && !fs::exists(out / "students/Bo"));
  const Answer work = get("work", renewed);
  EXPECT_EQ(work["verdict"]["score"].integer(), 10);
  EXPECT_EQ(work["verdict"]["version"].text(), work["version"].text());
  EXPECT_EQ(get("projector", teacher)["done"].integer(), 1);
  EXPECT_EQ(post("save", renewed, filesBody({{"shout.cpp", ""}})).status, 403);
  EXPECT_EQ(tryToJoin("Cy").status, 403);
  EXPECT_EQ(get("pack", renewed).status, 200);
}

TEST_F(RoomRoutes, TheProjectorCountsMistakesInTheAssignmentsOwnWords) {
  kit.add({{"grader/assignment/mistakes/own.toml",
            "[[error]]\nname = 'own'\nmessage = '#error (\\w+)'\nexplanation = 'It says $1.'"}});
  const Assignment changed = kit.load();
  Grader explaining(changed, classroomOptions({}, out.path()));
  const auto standingOf = [&](const Files& work) {
    return standingAfter({}, explaining.grade(submissionOf(work, changed)), 0);
  };
  const Standing rude = standingOf({{"shout.cpp", "#error Rude\n"}});
  const Standing wrong = standingOf(TinyKit::work("if (text == \"bc\") return text;"));
  const Value summary = summaryOf({rude, wrong, wrong, {}}, changed, *explaining.plan().catalogue);
  EXPECT_EQ(toJson(summary["steps"], -1),
            R"([{"name":"words","students":2},{"name":"empty","students":0}])");
  ASSERT_EQ(summary["obstacles"].items().size(), 2U);
  EXPECT_EQ(summary["obstacles"].items()[0]["input"].text(), "shout(\"bc\")");
  EXPECT_EQ(summary["obstacles"].items()[1]["explanation"].text(), "It says ….");
}

TEST_F(RoomRoutes, BeingStuckEndsOnlyWithABetterScore) {
  Record record = grader.ungraded(Status::Graded, "");
  Standing standing;
  for (const auto& [time, score] : {std::pair{100, 4}, {200, 6}, {300, 0}, {400, 6}}) {
    record.score = score;
    standing = standingAfter(standing, record, time);
  }
  EXPECT_EQ(standing.since, 200);
  EXPECT_EQ(standing.checksSince, 3U);
}

}  // namespace
}  // namespace fenkit

// The routes and their guards, on the second assignment.
#include <sodium.h>
#include <sys/syscall.h>

#include "instructor/classroom/page_data.hpp"
#include "instructor/classroom/site.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

// What this thread has synced to disk, in order. No test can cut the power, so one watches this.
thread_local fenkit::Strings syncedPaths;

extern "C" int fsync(int file) {
  syncedPaths.push_back(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file)));
  return static_cast<int>(syscall(SYS_fsync, file));
}

namespace fenkit {
namespace {

Json filesBody(const Files& files) {
  return {{"files", files}};
}

Json uploadBody(const Files& files) {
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

  Json operator[](const std::string& key) const { return Json::parse(body).value(key, Json()); }
};

class RoomRoutes : public testing::Test {
 protected:
  void SetUp() override { start(); }

  void start(const Strings& roster = {}, const std::string& url = "") {
    site.reset();
    room.reset();
    room.emplace(assignment, out.path(), "Blue-Fox", roster);
    site.emplace(*room, grader, RoomAddress("127.0.0.1", "127.0.0.1", 8065, url), loadPageFiles());
    teacher = room->teacherKey();
  }

  Answer send(const std::string& method, const std::string& path, const std::string& token,
              const std::string& body, Files headers = {}, const std::string& peer = "127.0.0.1") {
    headers.insert({{"host", "127.0.0.1:8065"},
                    {"authorization", "Bearer " + token},
                    {"content-length", std::to_string(body.size())}});
    HttpExchange exchange([&](const HttpRequest& request) { return site->handlerFor(request); },
                          {method, path, peer, headers});
    exchange.receive(body);
    const HttpResponse response = exchange.response();
    return {response.status, response.body};
  }
  Answer get(const std::string& route, const std::string& token) {
    return send("GET", "/api/" + route, token, "");
  }
  Answer post(const std::string& route, const std::string& token, const Json& body = {}) {
    return send("POST", "/api/" + route, token, body.is_null() ? "" : body.dump());
  }
  Answer tryToJoin(const std::string& name, const std::string& code = "blue fox") {
    return post("join", "", {{"code", code}, {"name", name}});
  }
  std::string join(const std::string& name) { return tryToJoin(name)["token"]; }
  Json idOf(const std::string& token) { return {{"id", get("work", token)["id"]}}; }
  // Without the earlier versions.
  Files folderOf(const std::string& name) const {
    Files files = readFolder(out / "students" / name);
    std::erase_if(files, [](const auto& file) { return file.first.starts_with('.'); });
    return files;
  }
  std::string textOf(const std::string& token) { return get("work", token)["files"]["shout.cpp"]; }
  Answer type(const std::string& token, const std::string& text) {
    return post("save", token, filesBody({{"shout.cpp", text}}));
  }
  std::string newTokenFor(const Json& id) {
    return split(post("teacher/link", teacher, {{"id", id}})["link"].get<std::string>(), '=')[1];
  }
  Json listed(const std::string& name) {
    for (const Json& student : get("teacher/room", teacher)["students"]) {
      if (student["name"] == name) {
        return student;
      }
    }
    return {};
  }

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
  EXPECT_EQ(answer["score"], 8);
  EXPECT_EQ(folderOf("Inês O'Dea"), work);
  EXPECT_EQ(Json::parse(answer.body),
            Json::parse(shell("fenkit check --json --dir students/In*", out.path()).out));

  post("check", join("bo_12_assignsubmission_file"), filesBody(TinyKit::work()));
  shell("fenkit grade-class students --out graded", out.path());
  const Json students = Json::parse(readFile(out / "graded/results.json"))["submissions"];
  ASSERT_EQ(students.size(), 2U);
  EXPECT_EQ(students[0]["score"], 10);
  EXPECT_EQ(students[1]["student"], "Inês O'Dea");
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
  EXPECT_EQ(post("names", "", {{"code", "wrong"}}).status, 403);
  EXPECT_EQ(post("names", "", {{"code", "bluefox"}})["names"].get<Strings>(), Strings{"Cy Roth"});
  EXPECT_EQ(tryToJoin("Dee").status, 400);
  EXPECT_EQ(get("work", join("cy roth"))["name"], "Cy Roth");
}

TEST_F(RoomRoutes, GuessesAreSlowedForTheAddressThatMakesThem) {
  start({}, "https://lab.example.edu");
  const auto guess = [&](const std::string& code, const std::string& peer, const std::string& via) {
    return send("POST", "/api/names", "", Json{{"code", code}}.dump(), {{"x-forwarded-for", via}},
                peer)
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
  Routes routes = studentRoutes(*room, grader, queue);
  routes.merge(teacherRoutes(*room, grader, queue, ""));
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
  EXPECT_EQ(get("projector", teacher)["url"], "https://lab.example.edu/");
  EXPECT_THROW(start({}, "https://lab.example.edu/room"), UsageError);
}

TEST_F(RoomRoutes, CodeSeesNeitherOthersWorkNorSecrets) {
  post("save", join("Ada"), filesBody(TinyKit::work()));
  const std::string token = join("Bo");
  for (const fs::path& secret : {out / "students/Ada/shout.cpp", kit / "solutions/shout.cpp",
                                 out / ".classroom/room.json"}) {
    ASSERT_TRUE(fs::exists(secret));
    const Files reader = TinyKit::work("if (fopen(\"" + secret.string() + "\", \"r\")) abort();");
    EXPECT_EQ(post("check", token, filesBody(reader))["score"], 10) << secret;
  }
  const Files includer = {{"shout.cpp", sourceThatIncludes(out / "students/Ada/shout.cpp")}};
  EXPECT_EQ(post("check", token, filesBody(includer))["status"], "does_not_compile");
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
  std::string manyKeys = "{";
  for (int i = 0; i < 20'000; i++) {
    manyKeys += "\"" + std::to_string(i) + "\":0,";
  }
  EXPECT_EQ(send("POST", "/api/save", token, manyKeys + "\"\":0}").status, 413);
  const Json tooMuch = uploadBody({{"a.zip", std::string(kMostUploadBytes + 1, ' ')}});
  EXPECT_TRUE(says(post("upload", token, tooMuch).body, "an upload may have 2 MB"));
  Files many;
  for (size_t i = 0; i < kMostWorkFiles; i++) {
    many[std::to_string(i) + ".hpp"] = "";
  }
  EXPECT_EQ(post("save", token, filesBody(many)).status, 413);
  const Answer large =
      post("save", token, filesBody({{"a.hpp", std::string(kMostWorkBytes, ' ')}}));
  EXPECT_TRUE(says(large.body, "a.hpp is too large: your work may have 30 files and 500 KB"));
  EXPECT_EQ(post("run", token, {{"input", std::string(1001, 'a')}}).status, 400);
  EXPECT_EQ(folderOf("Ada"), before);

  int answered = 0;
  while (answered < 5000 && get("status", token).status == 200) {
    answered++;
  }
  EXPECT_TRUE(answered > 50 && answered < 5000) << answered;
  for (size_t i = 2; i < kMostStudents; i++) {
    out.add({{".classroom/accounts/" + std::to_string(i) + ".json",
              R"({"format": 2, "name": "Ada", "folder": "Ada", "token_hash": ""})"}});
  }
  start();
  EXPECT_EQ(tryToJoin("The last").status, 200);
  EXPECT_TRUE(says(tryToJoin("One more").body, "full: it takes 500"));
}

TEST_F(RoomRoutes, ASaveIsAnsweredOnlyOnceItsTextAndItsNameAreOnTheDisk) {
  const std::string token = join("Ada");
  const fs::path folder = fs::canonical(out / "students/Ada");
  EXPECT_TRUE(hasItem(syncedPaths, folder.parent_path().string()));
  syncedPaths.clear();
  ASSERT_EQ(type(token, "saved").status, 200);
  EXPECT_EQ(syncedPaths, (Strings{folder / ".shout.cpp.part", folder}));
}

TEST_F(RoomRoutes, AnEditOfOlderTextNeverReplacesNewerWork) {
  const std::string token = join("Ada");
  const Json ofTheStub = get("work", token)["hashes"];
  const auto save = [&](const std::string& text) {
    return post("save", token, {{"files", Files{{"shout.cpp", text}}}, {"bases", ofTheStub}});
  };
  EXPECT_EQ(save("finished")["clashes"], Json::object());
  EXPECT_EQ(save("finished")["clashes"], Json::object());
  const Json draft = save("old draft")["clashes"]["shout.cpp"];
  EXPECT_EQ(textOf(token), "finished");
  const Json finished = post("restore", token, {{"copy", draft}})["copy"];
  EXPECT_EQ(textOf(token), "old draft");
  post("restore", token, {{"copy", finished}});
  EXPECT_EQ(textOf(token), "finished");
  EXPECT_EQ(post("restore", token, {{"copy", 999}}).status, 404);
  EXPECT_EQ(post("restore", token, {{"copy", "../Bo/1"}}).status, 400);
}

TEST_F(RoomRoutes, CheckedVersionsAndWhatWasDeletedOrResetCanBeBroughtBack) {
  const std::string token = join("Ada");
  const std::string checked = TinyKit::work().at("shout.cpp");
  type(token, checked);
  post("verdict", token);
  post("verdict", token);
  for (const std::string& text :
       Strings{checked + "// a", checked + "// ", checked + "// b", "c"}) {
    type(token, text);
  }
  post("reset", token, {{"file", "shout.cpp"}});
  out.add({{"students/Ada/.copies/99.json", ""}});
  start();

  Strings found;
  for (const Json& copy : get("copies", token)["copies"]) {
    post("restore", token, {{"copy", copy["id"]}});
    found.push_back(copy["reason"].dump() + copy["score"].dump() + textOf(token));
  }
  EXPECT_EQ(found, (Strings{"\"replaced\"nullc", "\"edited\"null" + checked + "// b",
                            "\"checked\"10" + checked}));
}

TEST_F(RoomRoutes, OnlyTheOldestCopiesGoAndOnlyPastTheLimits) {
  const Copies copies(out.path());
  for (size_t id = 1; id <= kMostCopies; id++) {
    out.add({{".copies/" + std::to_string(id) + ".json", ""}});
  }
  EXPECT_EQ(copies.keep({{{"a.hpp", "a"}}}), kMostCopies + 1);
  EXPECT_EQ(copies.ids().back(), 2U);
  fs::resize_file(out / ".copies/900.json", kMostBytesOfCopies);
  copies.keep({{{"a.hpp", "b"}}});
  EXPECT_EQ(copies.ids().back(), 901U);
}

TEST_F(RoomRoutes, UploadsAndZipsAreTheTerminals) {
  const std::string token = join("Ada");
  post("save", token, filesBody({{"shout.cpp", "earlier"}}));
  const std::string source = TinyKit::work().at("shout.cpp");
  const std::string zip = makeZip({{"lab/Shout (1).cpp", replaceAll(source, "\n", "\r\n")}});
  EXPECT_EQ(post("upload", token, uploadBody({{"lab.zip", zip}}))["files"].get<Strings>(),
            Strings{"shout.cpp"});
  post("upload", token, uploadBody({{"helper.hpp", "int helper();"}}));
  EXPECT_TRUE(says(post("upload", token, uploadBody({{"Shout.java", ""}})).body, "not Java"));
  EXPECT_EQ(post("upload", token, uploadBody({{"cut.zip", zip.substr(0, 20)}})).status, 400);
  EXPECT_EQ(folderOf("Ada"), (Files{{"shout.cpp", source}, {"helper.hpp", "int helper();"}}));
  out.add({{"page.zip", get("pack", token).body}});
  shell("fenkit pack --dir students/Ada --out terminal.zip", out.path());
  EXPECT_EQ(readUpload(out / "page.zip").sources, readUpload(out / "terminal.zip").sources);

  const Answer stub = post("upload", token, uploadBody(assignment.stubs()));
  EXPECT_EQ(textOf(token), assignment.files[0].stub);
  post("restore", token, {{"copy", stub["copy"]}});
  EXPECT_EQ(textOf(token), source);
}

TEST_F(RoomRoutes, WhatIsUploadedIsKeptAndPackedWithoutOurRepairs) {
  const std::string token = join("Ada");
  const Files written = {{"shout.cpp", "#include \"HELPER.HPP\"\n#include <String>\n" +
                                           TinyKit::work().at("shout.cpp")},
                         {"helper.hpp", ""}};
  post("upload", token, uploadBody(written));
  EXPECT_EQ(post("check", token)["score"], 10);
  EXPECT_EQ(folderOf("Ada"), written);
  out.add({{"page.zip", get("pack", token).body}});
  EXPECT_EQ(readUpload(out / "page.zip").sources, written);

  // Intake empties the source of a class that is defined in another.
  const WorkFolder work(chess(), out / "chess");
  work.addMissingStubs();
  Files expected = work.files();
  expected["ChessGame.cpp"] =
      referenceWork().at("ChessGame.cpp") + referenceWork().at("InvalidFenException.cpp");
  EXPECT_EQ(work.upload(expected).files, Strings{"ChessGame.cpp"});
  EXPECT_EQ(work.files(), expected);
}

TEST_F(RoomRoutes, RunsOnAnInputAndNeedsNoHintsOrPages) {
  fs::remove(kit / "docs/assignment.md");
  fs::remove(kit / "grader/assignment/hints.toml");
  start();
  const std::string token = join("Ada");
  post("save", token, filesBody(TinyKit::work(R"(printf("\033[31m%s", text.c_str());)")));
  EXPECT_EQ(post("run", token, {{"input", "$(id) é"}})["output"], "\\x1b[31m$(id) é");
  post("save", token, filesBody(TinyKit::work("for (volatile int i = 0;; i = 0) {}")));
  EXPECT_FALSE(post("run", token, {{"input", "a"}})["trouble"]["failures"].empty());

  EXPECT_TRUE(get("assignment", token)["pages"].empty());
  EXPECT_EQ(post("hint", token, {{"step", "words"}}).status, 404);
  kit.add({{"grader/assignment/hints.toml", "words = ['one', 'two']"},
           {"docs/assignment.md", "# Shout\n<script>x</script>"},
           {"docs/instructors.md", "secret"}});
  start();
  const Json pages = get("assignment", token)["pages"];
  EXPECT_EQ(pages.size(), 1U);
  const std::string task = pages.at("assignment.md");
  EXPECT_TRUE(says(task, "<h1>Shout</h1>\n<p>&lt;script&gt;x&lt;/script&gt;</p>\n<h2>Points"));
  EXPECT_EQ(post("hint", token, {{"step", "words"}})["hints"].get<Strings>(), Strings{"one"});
  EXPECT_EQ(get("work", token)["hints"]["words"].dump(), R"({"hints":["one"],"total":2})");
  EXPECT_TRUE(says(shell("fenkit hint words --dir students/Ada", out.path()).out, "Hint 2 of 2"));
}

TEST_F(RoomRoutes, TheTeacherRenewsRemovesAndClosesAndAllOfItOutlivesARestart) {
  const std::string lost = join("Ada");
  const std::string unwanted = join("Bo");
  post("check", lost, filesBody(TinyKit::work()));
  const std::string renewed = newTokenFor(get("work", lost)["id"]);
  post("teacher/show", teacher, {{"id", get("work", unwanted)["id"]}, {"text", "int bo;"}});
  EXPECT_EQ(get("projector", teacher)["shown"], "int bo;");
  post("teacher/remove", teacher, idOf(unwanted));
  EXPECT_EQ(get("projector", teacher)["shown"], "");
  post("teacher/close", teacher, {{"closed", true}});
  EXPECT_THROW(Room(assignment, out.path(), "", {}), UsageError);
  const std::string teacherBefore = teacher;
  start();

  EXPECT_EQ(teacher, teacherBefore);
  EXPECT_EQ(get("work", lost).status, 401);
  EXPECT_EQ(get("work", unwanted).status, 401);
  EXPECT_TRUE(fs::exists(out / "removed/Bo/shout.cpp") && !fs::exists(out / "students/Bo"));
  const Answer work = get("work", renewed);
  EXPECT_EQ(work["verdict"]["score"], 10);
  EXPECT_EQ(work["verdict"]["version"], work["version"]);
  EXPECT_EQ(get("projector", teacher)["done"], 1);
  EXPECT_EQ(post("save", renewed, filesBody({{"shout.cpp", ""}})).status, 403);
  EXPECT_EQ(tryToJoin("Cy").status, 403);
  EXPECT_EQ(get("pack", renewed).status, 200);
}

TEST_F(RoomRoutes, AReplacedCodeStaysReplacedAndANewTeachersLinkChangesNothingElse) {
  post("teacher/code", teacher);
  start();
  EXPECT_EQ(tryToJoin("Ada").status, 403);
  post("teacher/close", teacher, {{"closed", true}});
  const RoomSettings before = room->settings();
  const std::string oldKey = teacher;
  fs::remove(out / ".classroom/room.json");
  start();
  EXPECT_EQ(get("teacher/room", oldKey).status, 401);
  EXPECT_EQ(get("teacher/room", teacher)["closed"], true);
  EXPECT_EQ(get("projector", before.projectorKey)["code"], before.code);
}

TEST_F(RoomRoutes, NoDamagedFileCostsAnyoneTheirWork) {
  const std::string ann = join("Ann");
  const std::string bo = join("Bo");
  post("check", ann, filesBody(TinyKit::work()));
  post("check", bo, filesBody(TinyKit::work()));
  const std::string id = get("work", ann)["id"];
  const Files intact = readFolder(out / ".classroom");
  for (const std::string damage : {"", "{\"format\": 2, \"na", "{\"format\": 2, \"name\": []}"}) {
    for (const std::string& file : Strings{"accounts/" + id + ".json", "verdicts/" + id + ".json",
                                           "room.json", "settings.json"}) {
      SCOPED_TRACE(file + ": " + damage);
      out.add(prefixed(".classroom/", intact));
      out.add({{".classroom/" + file, damage}});
      start();
      EXPECT_EQ(get("work", bo)["verdict"]["score"], 10);
      EXPECT_EQ(room->settings().closed, file == "settings.json");
      EXPECT_EQ(listed("Ann")["needs_link"], file.starts_with("accounts"));
      EXPECT_EQ(get("work", "").status, 401);
      EXPECT_NE(tryToJoin("Ann").status, 200);
      EXPECT_EQ(textOf(newTokenFor(id)), TinyKit::work().at("shout.cpp"));
    }
  }
  fs::remove(out / ".classroom/accounts" / (id + ".json"));
  start();
  EXPECT_EQ(textOf(newTokenFor(listed("Ann")["id"])), TinyKit::work().at("shout.cpp"));
}

// The folder was made by the release before this format, on the second assignment.
TEST_F(RoomRoutes, ARoomOfFormat1OpensWhole) {
  const std::string ada = "c81351862bf1945ff44325c8438ef265";
  const std::string bo = "803f16e9f51ade3ce2de56804f643dcc";
  const Files old = readFolder(sourceFolder() / "grader/tests/classroom/format_1");
  fs::remove_all(out / ".classroom");
  out.add(old);
  for (int starts = 0; starts < 2; starts++) {
    start();
    EXPECT_EQ(room->notes(), Strings());
    EXPECT_EQ(teacher, "8a8d355536d52a247fbf3a8bbcec47ed");
    EXPECT_EQ(get("projector", "261981d2313ceaa70763fcba7b6ae5d9")["closed"], true);
    EXPECT_EQ(textOf(ada), old.at("students/Ada Lin/shout.cpp"));
    EXPECT_EQ(get("work", ada)["verdict"]["score"], 8);
    EXPECT_EQ(get("work", ada)["hints"]["words"]["hints"].size(), 1U);
    EXPECT_TRUE(says(get("work", bo)["verdict"]["error"].dump(), "oops"));
    EXPECT_EQ(listed("Ada Lin")["since"], 1798595028);
    EXPECT_EQ(listed("Bo")["compiles"], false);
    ASSERT_EQ(get("copies", ada)["copies"].size(), 1U);
  }
  post("teacher/close", teacher, {{"closed", false}});
  post("restore", ada, {{"copy", get("copies", ada)["copies"][0]["id"]}});
  EXPECT_EQ(textOf(ada), "// A first try.\n");
}

TEST_F(RoomRoutes, TheTeachersKeyWorksOnlyOnThisMachineOrThroughTls) {
  const auto statuses = [&](const Files& headers, const std::string& peer = "127.0.0.1") {
    std::vector<int> all;
    for (const char* path : {"/teacher", "/api/teacher/room", "/api/projector"}) {
      all.push_back(send("GET", path, teacher, "", headers, peer).status);
    }
    return all;
  };
  const std::vector open = {200, 200, 200};
  const std::vector shut = {403, 403, 401};
  for (const std::string url : {"", "http://lab.example.edu", "https://lab.example.edu"}) {
    SCOPED_TRACE(url);
    start({}, url);
    EXPECT_EQ(statuses({}), open);
    EXPECT_EQ(statuses({}, "192.0.2.9"), shut);
    EXPECT_EQ(statuses({{"x-forwarded-proto", "https"}}, "192.0.2.9"), shut);
    EXPECT_EQ(statuses({{"x-forwarded-proto", "http"}}), shut);
    EXPECT_EQ(statuses({{"x-forwarded-for", "192.0.2.9"}}), url.starts_with("https") ? open : shut);
    EXPECT_EQ(statuses({{"host", "192.0.2.17:8065"}}), url.starts_with("https") ? open : shut);
  }
  const std::string projector = room->settings().projectorKey;
  EXPECT_EQ(send("GET", "/api/projector", projector, "", {}, "192.0.2.9").status, 200);
}

TEST_F(RoomRoutes, TheProjectorCountsMistakesInTheAssignmentsOwnWords) {
  kit.add({{"grader/assignment/mistakes/own.toml",
            "[[error]]\nname = 'own'\nmessage = '#error (\\w+)'\nexplanation = 'It says $1 at "
            "$line.'"}});
  const Assignment changed = kit.load();
  Grader explaining(changed, classroomOptions({}, out.path()));
  const Record ofTheStubs = explaining.grade(submissionOf(changed.stubs(), changed));
  const auto progressOf = [&](const Files& work) {
    return progressAfter({}, explaining.grade(submissionOf(work, changed)), ofTheStubs, 0);
  };
  const Progress rude = progressOf({{"shout.cpp", "#error Rude\n"}});
  const Progress wrong = progressOf(TinyKit::work("if (text == \"bc\") return text;"));
  const Progress idle = progressOf(changed.stubs());
  Json summary =
      summaryOf({rude, wrong, wrong, idle, idle, idle, {}}, changed, *explaining.plan().catalogue);
  EXPECT_EQ(summary["steps"].dump(),
            R"([{"name":"words","students":5},{"name":"empty","students":0}])");
  ASSERT_EQ(summary["obstacles"].size(), 2U);
  EXPECT_EQ(summary["obstacles"][0]["input"], "shout(\"bc\")");
  EXPECT_EQ(summary["obstacles"][1]["explanation"], "It says … at ….");
}

TEST_F(RoomRoutes, BeingStuckEndsOnlyWithABetterScore) {
  Record record = grader.ungraded(Status::Graded, "");
  record.steps[0].status = StepStatus::Failed;
  Progress progress;
  for (const auto& [time, score] : {std::pair{100, 4}, {200, 6}, {300, 0}, {400, 6}}) {
    record.score = score;
    progress = progressAfter(progress, record, {}, time);
  }
  EXPECT_EQ(progress.since, 200);
  EXPECT_EQ(progress.checksSince, 3U);
}

TEST_F(RoomRoutes, CodeWithAnErrorIsNeverDoneAndIsStuckOnlyFromThen) {
  Record record = grader.grade(submissionOf(TinyKit::work(), assignment));
  const Progress done = progressAfter({}, record, {}, 100);
  ASSERT_TRUE(done.isDone());
  record.status = Status::DoesNotCompile;
  record.buildError = BuildError{{"shout.cpp", 6, 1, "oops"}, "'oops' was not declared", {}, ""};
  record.setAside = {{"shout.cpp", 6, 6}};
  const Progress broken = progressAfter(done, record, {}, 900);
  EXPECT_EQ(broken.since, 900);
  EXPECT_EQ(summaryOf({broken}, assignment, *grader.plan().catalogue)["done"], 0);
  Json verdict = verdictData(record, assignment);
  EXPECT_EQ(verdict["error"]["place"]["line"], 6);
  EXPECT_EQ(verdict["set_aside"][0]["last_line"], 6);
}

}  // namespace
}  // namespace fenkit

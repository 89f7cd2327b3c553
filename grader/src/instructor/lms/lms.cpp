#include "instructor/lms/lms.hpp"

namespace fenkit {

const Lms kBlackboard = {
    .name = "Blackboard",
    .readDownload = readBlackboard,
    .lookalike = "_attempt_",
    .example = "Lab_alee_attempt_2026-03-02-17-05-11_work.zip",
    .readGradebook = readBlackboardGradebook,
    .gradebookColumns = "Username, and one that ends in its number, such as |771204",
    .quotesEveryCell = true,
    .howToImport = "in the Grade Center, under Work Offline, Upload."};

const Lms kBrightspace = {
    .name = "Brightspace",
    .readDownload = readBrightspace,
    .lookalike = R"(^\d+-\d+ ?- )",
    .example = "30155-88120 - Ann Lee - Mar 2, 2026 505 PM",
    .hasPrivateIds = true,
    .readGradebook = readBrightspaceGradebook,
    .gradebookColumns = "Username or OrgDefinedId, and one with \"Points Grade\"",
    .exportHasDownloadIds = false,
    .settingAboveMaximum = "Can Exceed",
    .howToImport = "under Grades, Import. Brightspace may publish the grades at once.",
    .howToUploadFeedback =
        "with Add Feedback Files, in the list of submissions. It arrives as a draft."};

const Lms kCanvas = {
    .name = "Canvas",
    .readDownload = readCanvas,
    .lookalike = R"(^[^_]+(_LATE)?_\d{3,}_\d{5,}_)",
    .example = "leeann_4417_880231_work.zip",
    .hasPrivateIds = true,
    .readGradebook = readCanvasGradebook,
    .gradebookColumns = "Student and ID",
    .chargesForLateness = true,
    .howToImport =
        "under Grades, Import. In a group assignment, first tick \"Assign Grades to Each Student "
        "Individually\", or one member's grade goes to the whole group.",
    .howToUploadFeedback =
        "with Re-Upload Submissions, on the assignment's page. Each upload adds a comment.",
    .feedbackFile = canvasFeedbackFile};

const Lms kGradescope = {.name = "Gradescope",
                         .readDownload = readGradescope,
                         .lookalike = R"(^submission_\d+$)",
                         .example = "submission_9021, listed in submission_metadata.yml"};

const Lms kMoodle = {
    .name = "Moodle",
    .readDownload = readMoodle,
    .lookalike = R"(_\d+_assign)",
    .example = "Ann Lee_70412_assignsubmission_file",
    .hasPrivateIds = true,
    .readGradebook = readMoodleGradebook,
    .gradebookColumns = "Identifier and Grade",
    .numbersParticipants = true,
    .capsAtMaximum = true,
    .chargesForLateness = true,
    .howToImport =
        "with \"Upload grading worksheet\". If feedback files went up since this export, tick "
        "\"Allow updating records that have been modified more recently\", or Moodle skips every "
        "grade.",
    .howToUploadFeedback =
        "with \"Upload multiple feedback files in a zip\", and only after the worksheet. The "
        "feedback type \"Feedback files\" must be on."};

const Lms kFolders = {.name = "folders", .readDownload = readFolders};

}  // namespace fenkit

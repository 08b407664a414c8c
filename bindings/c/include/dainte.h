// Dainte's simulation, for a game to embed. docs/embedding.md is the guide.
//
// Status.    Each call that can fail gives a DainteStatus, and dainte_last_error() says why. It has
//            then changed nothing. A null pointer is an error unless its function allows it.
// Ownership. You own each scenario and match that you are given, until you pass it to its _free
//            function. The library keeps no pointer that you give it. A match does not need its
//            scenario to stay alive.
// Arrays.    You give an array and its capacity, and get the count. If the array is too short, the
//            count is still written and the status is DAINTE_STATUS_SHORT_BUFFER. So a null array
//            of capacity 0 asks for the size. Text is UTF-8, and ends with a zero byte.
// Threads.   The library starts none. Calls that take a const pointer may run at once on the same
//            object. A call that takes a plain pointer needs that object to itself. Different
//            matches are independent, even of one scenario.
// Units.     Metres and seconds, with x to the right and y up from the field's lower left corner.

#ifndef DAINTE_H
#define DAINTE_H

// Made by `cbindgen --output include/dainte.h` in bindings/c. Edit the Rust source, not this file.

#include <stddef.h>
#include <stdint.h>

// In place of a player's id: nobody.
#define DAINTE_NOBODY 4294967295

// The teams' names, for `dainte_scenario_names`.
#define DAINTE_NAMES_TEAMS 0

// The sides' names.
#define DAINTE_NAMES_SIDES 1

// The names of the scores that each side has in a custom game.
#define DAINTE_NAMES_SCORES 2

// The names of the states that each player has in a custom game.
#define DAINTE_NAMES_STATES 3

// The names of a custom game's kinds of item.
#define DAINTE_NAMES_ITEMS 4

// The names of the events that a custom game announces.
#define DAINTE_NAMES_EVENTS 5

// The names of a custom game's actions.
#define DAINTE_NAMES_ACTIONS 6

// The names of a custom game's doors.
#define DAINTE_NAMES_DOORS 7

// For each team, the name of its class, which is empty if it has none.
#define DAINTE_NAMES_CLASSES 8

// How a call went.
typedef enum {
  // It did what was asked.
  DAINTE_STATUS_OK = 0,
  // A pointer is null, a number is not finite, or an id, an index or a name means nothing.
  DAINTE_STATUS_BAD_ARGUMENT = 1,
  // The experiment, its map or the champion cannot be used.
  DAINTE_STATUS_BAD_FILE = 2,
  // An array is too short. The count says how long it must be.
  DAINTE_STATUS_SHORT_BUFFER = 3,
  // It cannot be done now, as when the match is over or there is no room.
  DAINTE_STATUS_REFUSED = 4,
  // A fault in Dainte. Free the object that the call was about.
  DAINTE_STATUS_INTERNAL = 5,
} DainteStatus;

// What a player is in a game of tag.
typedef enum {
  // It neither chases nor flees.
  DAINTE_ROLE_NEUTRAL = 0,
  // It chases.
  DAINTE_ROLE_TAGGER = 1,
  // It flees.
  DAINTE_ROLE_RUNNER = 2,
} DainteRole;

// What kind of thing happened to a player.
typedef enum {
  // It was tagged.
  DAINTE_EVENT_KIND_TAG = 0,
  // It was freed after being frozen.
  DAINTE_EVENT_KIND_THAW = 1,
  // It reached the end of its route, and left.
  DAINTE_EVENT_KIND_ARRIVE = 2,
  // It was sent back to its base.
  DAINTE_EVENT_KIND_RESPAWN = 3,
  // A rule of a custom game announced something.
  DAINTE_EVENT_KIND_NAMED = 4,
  // It used an action, or somebody used one on it.
  DAINTE_EVENT_KIND_ACT = 5,
  // An item that somebody had launched ran into it.
  DAINTE_EVENT_KIND_HIT = 6,
} DainteEventKind;

// One match. Its scenario, its seed and the commands that it is given fix every bit of it.
typedef struct DainteMatch DainteMatch;

// A field, a game and its teams, ready to be played any number of times.
typedef struct DainteScenario DainteScenario;

// A point or a direction.
typedef struct {
  // To the right.
  float x;
  // Upwards.
  float y;
} DaintePoint;

// Where your physics has put a player.
typedef struct {
  // The player's id.
  uint32_t id;
  // Where it is. A position off the field is brought to its edge.
  DaintePoint position;
  // The way it faces, of any length. Zero keeps the heading that it has.
  DaintePoint heading;
  // How it moves, which others use to predict it.
  DaintePoint velocity;
} DaintePose;

// What a player wanted to do in the last step, before walls, bodies and its turn rate had their say.
typedef struct {
  // The player's id.
  uint32_t id;
  // The way to face, of length 1.
  DaintePoint heading;
  // The velocity to have. It allows for the player's stamina.
  DaintePoint velocity;
  // 1 if that is at a run, and otherwise 0.
  uint32_t runs;
  // Whom it chased or fled, or DAINTE_NOBODY.
  uint32_t target;
} DainteWish;

// A player on the field.
typedef struct {
  // It keeps this for the whole match.
  uint32_t id;
  // The index of its present team.
  uint32_t team;
  // Its present role.
  DainteRole role;
  // Where it is.
  DaintePoint position;
  // The way it faces, of length 1.
  DaintePoint heading;
  // How it moved in the last tick.
  DaintePoint velocity;
  // Seconds of running that it has left.
  float stamina;
  // Whom it chased or fled, or DAINTE_NOBODY.
  uint32_t target;
  // 1 if it is frozen, and otherwise 0.
  uint32_t is_frozen;
} DaintePlayer;

// Something that happened in the last tick.
typedef struct {
  // What happened.
  DainteEventKind kind;
  // Its index among the names of the events, the actions or the items, and otherwise DAINTE_NOBODY.
  uint32_t name;
  // Whom it happened to, or DAINTE_NOBODY for an event of an item or of the match.
  uint32_t player;
  // Who did it, or DAINTE_NOBODY.
  uint32_t by;
  // Where the player was.
  DaintePoint position;
} DainteEvent;

// An item of a custom game.
typedef struct {
  // Its index among the items' names.
  uint32_t kind;
  // Who carries it, or DAINTE_NOBODY.
  uint32_t carrier;
  // Where it is.
  DaintePoint position;
} DainteItem;

// What stays the same through a scenario's matches.
typedef struct {
  // The field's lower left corner, in the coordinates of its map.
  double origin_x;
  // The same upwards.
  double origin_y;
  // Seconds in a tick.
  double tick;
  // The field's width and height.
  DaintePoint size;
  // At 0, players are points.
  float body_radius;
  // The time limit in ticks.
  uint32_t ticks;
  // Players at the start. Their ids count up from 0 through the teams.
  uint32_t players;
  // Teams, which are in order of their names.
  uint32_t teams;
} DainteScenarioInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". The text is never freed.
const char *dainte_version(void);

// Steers a player by hand until it is released. The direction's length, up to 1, is the share of
// full speed. Unless `run` is 0, it runs while it has stamina.
DainteStatus dainte_match_steer(DainteMatch *game,
                                uint32_t player,
                                DaintePoint direction,
                                uint32_t run);

// Has a player use the action with this name in the next tick, if the game allows that then. With an
// `aim`, whatever it launches goes to that point. With null, it goes where the action says.
DainteStatus dainte_match_act(DainteMatch *game,
                              uint32_t player,
                              const char *action,
                              const DaintePoint *aim);

// Hands a player back to its brain.
DainteStatus dainte_match_release(DainteMatch *game, uint32_t player);

// Sends a player to within `radius` of a goal, to stay there. A null goal ends its mission.
DainteStatus dainte_match_send(DainteMatch *game,
                               uint32_t player,
                               const DaintePoint *goal,
                               float radius);

// The same for everyone in a category, which by default is the index of their team.
DainteStatus dainte_match_send_group(DainteMatch *game,
                                     uint32_t category,
                                     const DaintePoint *goal,
                                     float radius);

// Changes whom a player flocks with and is sent with.
DainteStatus dainte_match_set_category(DainteMatch *game, uint32_t player, uint32_t category);

// Adds a player to a team, and writes its id. With a null position it starts in the team's base.
DainteStatus dainte_match_add(DainteMatch *game,
                              uint32_t team,
                              const DaintePoint *position,
                              uint32_t *player);

// Takes a player off the field.
DainteStatus dainte_match_remove(DainteMatch *game, uint32_t player);

// Sends a player back to its team's base.
DainteStatus dainte_match_respawn(DainteMatch *game, uint32_t player);

// Moves a player at once, if there is room for it there.
DainteStatus dainte_match_place(DainteMatch *game,
                                uint32_t player,
                                DaintePoint position,
                                DaintePoint heading);

// Changes a stat, such as "run_speed", for everyone who has a team's stats.
DainteStatus dainte_match_set_stat(DainteMatch *game,
                                   uint32_t team,
                                   const char *stat,
                                   double value);

// Tells a team that an enemy has been seen at a position, as a player's call would.
DainteStatus dainte_match_alert(DainteMatch *game,
                                uint32_t team,
                                uint32_t enemy,
                                DaintePoint position);

// Spawns the players. With a seed of N, it is the match of `dainte play --seed N`.
DainteStatus dainte_match_new(const DainteScenario *scenario, uint64_t seed, DainteMatch **game);

// Frees a match or a snapshot. Null is allowed.
void dainte_match_free(DainteMatch *game);

// Plays one tick, unless the match is over. It writes 1 to `is_over` if it is over now, and otherwise 0.
DainteStatus dainte_match_step(DainteMatch *game,
                               uint32_t *is_over);

// Makes a snapshot, which is a match that would go on exactly as this one does. It has no replay.
DainteStatus dainte_match_snapshot(const DainteMatch *game, DainteMatch **snapshot);

// Takes a match back to a snapshot, which stays as it is. It is refused while a replay is being recorded,
// and if the two were not made from the same `DainteScenario`.
DainteStatus dainte_match_restore(DainteMatch *game,
                                  const DainteMatch *snapshot);

// Starts to record a replay, with a frame `every` so many ticks. Call it before the first step.
DainteStatus dainte_match_record(DainteMatch *game, uint32_t every);

// Ends the recording, even if the array is too short, and reads the bytes of a .replay file.
// They can be read again.
DainteStatus dainte_match_replay(DainteMatch *game, uint8_t *bytes, size_t capacity, size_t *count);

// Puts players where your physics has them, whatever walls and bodies are there. If any pose is
// refused, none is taken.
DainteStatus dainte_match_set_poses(DainteMatch *game, const DaintePose *poses, size_t count);

// Reads the wish of every player on the field, in order of their ids. Before a player's first step it is all zeros.
DainteStatus dainte_match_wishes(const DainteMatch *game,
                                 DainteWish *wishes,
                                 size_t capacity,
                                 size_t *count);

// Reads every player on the field, in order of their ids.
DainteStatus dainte_match_players(const DainteMatch *game,
                                  DaintePlayer *players,
                                  size_t capacity,
                                  size_t *count);

// Reads what happened in the last step.
DainteStatus dainte_match_events(const DainteMatch *game,
                                 DainteEvent *events,
                                 size_t capacity,
                                 size_t *count);

// Reads the items that lie on the field or are carried.
DainteStatus dainte_match_items(const DainteMatch *game,
                                DainteItem *items,
                                size_t capacity,
                                size_t *count);

// Reads a custom game's scores: all those of the first side, then those of the second, and so on.
DainteStatus dainte_match_scores(const DainteMatch *game,
                                 double *scores,
                                 size_t capacity,
                                 size_t *count);

// Reads a player's states in a custom game, in the order of their names. One who has left keeps its last.
DainteStatus dainte_match_states(const DainteMatch *game,
                                 uint32_t player,
                                 float *states,
                                 size_t capacity,
                                 size_t *count);

// Reads the seconds until a player on the field can use each action again, in the order of their
// names. It is -1 for an action that the player does not have.
DainteStatus dainte_match_cooldowns(const DainteMatch *game,
                                    uint32_t player,
                                    float *seconds,
                                    size_t capacity,
                                    size_t *count);

// Reads for each door, in the order of their names, the share of the players to whom it is open.
DainteStatus dainte_match_doors(const DainteMatch *game,
                                float *shares,
                                size_t capacity,
                                size_t *count);

// Reads the velocity of each item, in the order of `dainte_match_items`. It is zero unless the item has been launched.
DainteStatus dainte_match_item_velocities(const DainteMatch *game,
                                          DaintePoint *velocities,
                                          size_t capacity,
                                          size_t *count);

// Reads a metric of the match so far, such as "survivors.wins" or "duration". It is refused if a
// formula of a custom game gave no number, which also ends the match.
DainteStatus dainte_match_metric(const DainteMatch *game, const char *name, double *value);

// Reads a digest of all the match's state, which is the same on every processor. `dainte play --hash` prints it too.
DainteStatus dainte_match_hash(const DainteMatch *game,
                               uint64_t *hash);

// Loads the bytes of an `experiment.toml`, of the map that it names, and of a `best.toml`.
// The map and the champion may be null with a length of 0.
DainteStatus dainte_scenario_load(const uint8_t *experiment,
                                  size_t experiment_length,
                                  const uint8_t *map,
                                  size_t map_length,
                                  const uint8_t *champion,
                                  size_t champion_length,
                                  DainteScenario **scenario);

// Works out all the paths of a level now, so that no tick has to wait for one. On the largest
// levels that takes seconds and 200 MB.
DainteStatus dainte_scenario_warm_up(const DainteScenario *scenario);

// Frees a scenario. Null is allowed.
void dainte_scenario_free(DainteScenario *scenario);

// Reads the field, the clock and the counts.
DainteStatus dainte_scenario_info(const DainteScenario *scenario, DainteScenarioInfo *info);

// Reads the names of one `DAINTE_NAMES_` kind, in the order of their indices. Each ends with a
// zero byte, and the count is of bytes.
DainteStatus dainte_scenario_names(const DainteScenario *scenario,
                                   uint32_t kind,
                                   uint8_t *bytes,
                                   size_t capacity,
                                   size_t *count);

// Why this thread's last failed call failed. The text lasts until another call of this thread fails.
const char *dainte_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DAINTE_H */

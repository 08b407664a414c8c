// Walks sixteen agents of Detour's crowd between random places, and prints its agent-steps a
// second. The arguments are the lines of a grid of 1 m, with # for a wall. Making the mesh is not
// timed.
#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int AGENTS = 16;
constexpr int TICKS = 4000;
constexpr int VOXELS_PER_METRE = 8;
constexpr float VOXEL = 1.0f / VOXELS_PER_METRE;
constexpr float RADIUS = 0.25f;

static void check(bool has_worked, const char *step) {
    if (!has_worked) {
        std::fprintf(stderr, "error: %s failed\n", step);
        std::exit(1);
    }
}

static rcPolyMesh *polygons_of(const std::vector<std::string> &grid) {
    rcContext context(false);
    const int width = int(grid[0].size()) * VOXELS_PER_METRE;
    const int depth = int(grid.size()) * VOXELS_PER_METRE;
    const float low[] = {0, 0, 0};
    const float high[] = {width * VOXEL, 4, depth * VOXEL};
    rcHeightfield *floor = rcAllocHeightfield();
    check(rcCreateHeightfield(&context, *floor, width, depth, low, high, VOXEL, VOXEL), "floor");
    for (int z = 0; z < depth; z++) {
        for (int x = 0; x < width; x++) {
            if (grid[z / VOXELS_PER_METRE][x / VOXELS_PER_METRE] != '#') {
                check(rcAddSpan(&context, *floor, x, z, 0, 1, RC_WALKABLE_AREA, 1), "span");
            }
        }
    }
    rcCompactHeightfield *ground = rcAllocCompactHeightfield();
    check(rcBuildCompactHeightfield(&context, 8, 1, *floor, *ground), "ground");
    check(rcErodeWalkableArea(&context, int(RADIUS / VOXEL), *ground), "eroding");
    check(rcBuildDistanceField(&context, *ground), "distances");
    check(rcBuildRegions(&context, *ground, 0, 8, 400), "regions");
    rcContourSet *contours = rcAllocContourSet();
    check(rcBuildContours(&context, *ground, 1.3f, 0, *contours), "contours");
    rcPolyMesh *polygons = rcAllocPolyMesh();
    check(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons), "polygons");
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

static dtNavMesh *mesh_of(const rcPolyMesh &polygons) {
    dtNavMeshCreateParams given{};
    given.verts = polygons.verts;
    given.vertCount = polygons.nverts;
    given.polys = polygons.polys;
    given.polyAreas = polygons.areas;
    given.polyFlags = polygons.flags;
    given.polyCount = polygons.npolys;
    given.nvp = polygons.nvp;
    dtVcopy(given.bmin, polygons.bmin);
    dtVcopy(given.bmax, polygons.bmax);
    given.walkableHeight = 1;
    given.walkableRadius = RADIUS;
    given.walkableClimb = VOXEL;
    given.cs = VOXEL;
    given.ch = VOXEL;
    given.buildBvTree = true;
    unsigned char *data;
    int size;
    check(dtCreateNavMeshData(&given, &data, &size), "packing");
    dtNavMesh *mesh = dtAllocNavMesh();
    check(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "mesh");
    return mesh;
}

static dtPolyRef random_place(const dtCrowd &crowd, float *place) {
    dtPolyRef polygon;
    const auto random = [] { return float(drand48()); };
    crowd.getNavMeshQuery()->findRandomPoint(crowd.getFilter(0), random, &polygon, place);
    return polygon;
}

static void send_somewhere(dtCrowd &crowd, int agent) {
    float goal[3];
    const dtPolyRef polygon = random_place(crowd, goal);
    check(crowd.requestMoveTarget(agent, polygon, goal), "sending");
}

int main(int count, char **arguments) {
    dtCrowd &crowd = *dtAllocCrowd();
    check(crowd.init(AGENTS, RADIUS, mesh_of(*polygons_of({arguments + 1, arguments + count}))),
          "crowd");
    dtCrowdAgentParams walker{};
    walker.radius = RADIUS;
    walker.height = 1;
    walker.maxAcceleration = 8;
    walker.maxSpeed = 3.5f;
    walker.collisionQueryRange = 12 * RADIUS;
    walker.pathOptimizationRange = 30 * RADIUS;
    walker.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (int agent = 0; agent < AGENTS; agent++) {
        float start[3];
        random_place(crowd, start);
        send_somewhere(crowd, crowd.addAgent(start, &walker));
    }

    int trips = 0;
    const auto started = std::chrono::steady_clock::now();
    for (int tick = 0; tick < TICKS; tick++) {
        crowd.update(0.1f, nullptr);
        for (int agent = 0; agent < AGENTS; agent++) {
            if (dtVdist2D(crowd.getAgent(agent)->npos, crowd.getAgent(agent)->targetPos) < 1) {
                send_somewhere(crowd, agent);
                trips++;
            }
        }
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    check(trips > 5 * AGENTS, "arriving");
    std::printf("%f\n", AGENTS * TICKS / seconds.count());
}

// The baseline of the `crowd` benchmark: DetourCrowd, set up as its own demo does.
//
// The first line of input has the level and the agents with their goals. Each later one has a count
// of steps, and is answered with the nanoseconds taken, the arrivals so far, and each agent's X and Z.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <vector>

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include "recast_bake.h"

struct Rules {
    float radius, height, speed, acceleration, arrival, dt;
};

static void check(bool done, const char* what) {
    if (!done) {
        std::fprintf(stderr, "could not %s\n", what);
        std::exit(1);
    }
}

static std::vector<float> read_points() {
    size_t count = 0;
    std::cin >> count;
    std::vector<float> parts(count * 3);
    for (float& part : parts) std::cin >> part;
    return parts;
}

// Each box is a centre and then a size.
static dtNavMesh* bake_boxes(const std::vector<float>& boxes, const Rules& rules) {
    static const int FACES[] = {2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    std::vector<float> corners;
    std::vector<int> triangles;
    for (size_t box = 0; box < boxes.size(); box += 6) {
        for (int corner : FACES) triangles.push_back(corners.size() / 3 + corner);
        for (int corner = 0; corner < 8; corner++) {
            for (int axis = 0; axis < 3; axis++) {
                corners.push_back(boxes[box + axis] + boxes[box + 3 + axis] * ((corner >> axis & 1) - 0.5f));
            }
        }
    }
    return bake(corners, triangles, Settings{rules.radius, rules.height, 0.4f, 45, 0.3f, 0.2f});
}

static dtCrowdAgentParams agent_of(const Rules& rules) {
    dtCrowdAgentParams agent{};
    agent.radius = rules.radius;
    agent.height = rules.height;
    agent.maxAcceleration = rules.acceleration;
    agent.maxSpeed = rules.speed;
    agent.collisionQueryRange = rules.radius * 12;
    agent.pathOptimizationRange = rules.radius * 30;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return agent;
}

// An agent's start, and then its goals.
struct Errands {
    std::vector<float> points;
    size_t done = 0;

    const float* goal() const { return &points[3 * (1 + done % (points.size() / 3 - 1))]; }

    void send(dtCrowd& crowd, int agent) const {
        dtPolyRef polygon = 0;
        float nearest[3];
        crowd.getNavMeshQuery()->findNearestPoly(goal(), crowd.getQueryExtents(), crowd.getFilter(0), &polygon, nearest);
        check(crowd.requestMoveTarget(agent, polygon, nearest), "send an agent");
    }
};

int main() {
    Rules rules;
    int count = 0;
    std::cin >> rules.radius >> rules.height >> rules.speed >> rules.acceleration >> rules.arrival >> rules.dt >> count;
    dtCrowd crowd;
    check(crowd.init(count, rules.radius, bake_boxes(read_points(), rules)), "make the crowd");
    dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0);
    medium.velBias = 0.5f;
    medium.adaptiveDivs = 5;
    medium.adaptiveRings = 2;
    medium.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &medium);

    const dtCrowdAgentParams params = agent_of(rules);
    std::vector<Errands> errands(count);
    for (int agent = 0; agent < count; agent++) {
        errands[agent].points = read_points();
        check(crowd.addAgent(errands[agent].points.data(), &params) == agent, "add an agent");
        errands[agent].send(crowd, agent);
    }

    std::cout << "ready" << std::endl;

    long arrivals = 0;
    for (int steps; std::cin >> steps;) {
        const auto start = std::chrono::steady_clock::now();
        while (steps--) {
            crowd.update(rules.dt, nullptr);
            for (int agent = 0; agent < count; agent++) {
                if (dtVdist2DSqr(crowd.getAgent(agent)->npos, errands[agent].goal()) > dtSqr(rules.arrival)) continue;
                arrivals++;
                errands[agent].done++;
                errands[agent].send(crowd, agent);
            }
        }
        const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
        std::cout << taken.count() << ' ' << arrivals;
        for (int agent = 0; agent < count; agent++) {
            std::cout << ' ' << crowd.getAgent(agent)->npos[0] << ' ' << crowd.getAgent(agent)->npos[2];
        }
        std::cout << std::endl;
    }
}

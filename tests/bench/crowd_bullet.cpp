/* Bullet's controller at its cheapest: called directly, with no world step and no pairs between characters. */
#include "bench/crowd.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

namespace
{

class bullet_crowd
{
  public:
    explicit bullet_crowd(const crowd_map &map)
        : coordinates(map.coordinates, map.coordinates + 3 * size_t{map.vertex_count}),
          indices(map.indices, map.indices + 3 * size_t{map.triangle_count}),
          mesh(int(map.triangle_count), indices.data(), 3 * sizeof(int), int(map.vertex_count), coordinates.data(),
               3 * sizeof(btScalar))
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        level.setCollisionShape(&level_shape);
        world.addCollisionObject(&level, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
        for (btPairCachingGhostObject &ghost : ghosts)
            add_character(ghost);
    }

    void place(uint32_t index, const crowd_member &member)
    {
        controllers[index]->reset(&world);
        controllers[index]->warp(btVector3(member.x, member.y + CROWD_HEIGHT / 2, member.z));
        world.updateSingleAabb(&ghosts[index]);
        /* A reset empties the ghost's own pairs, and the broadphase reports a pair only once. */
        ghosts[index].getOverlappingPairCache()->addOverlappingPair(ghosts[index].getBroadphaseHandle(),
                                                                    level.getBroadphaseHandle());
    }

    void step(uint32_t index, crowd_member &member)
    {
        btKinematicCharacterController &controller = *controllers[index];
        controller.setWalkDirection(btVector3(member.heading_x, 0, member.heading_z) * (CROWD_SPEED / CROWD_TICK_RATE));
        if (member.jump)
            controller.jump(btVector3(0, CROWD_JUMP_SPEED, 0));
        controller.updateAction(&world, 1.0f / CROWD_TICK_RATE);

        const btVector3 &centre = ghosts[index].getWorldTransform().getOrigin();
        member.x = centre.x();
        member.y = centre.y() - CROWD_HEIGHT / 2;
        member.z = centre.z();
        member.grounded = controller.onGround();
    }

  private:
    void add_character(btPairCachingGhostObject &ghost)
    {
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controllers.push_back(
            std::make_unique<btKinematicCharacterController>(&ghost, &capsule, CROWD_STEP_HEIGHT, btVector3(0, 1, 0)));
        controllers.back()->setGravity(btVector3(0, CROWD_GRAVITY, 0));
        controllers.back()->setMaxSlope(btRadians(CROWD_MAX_SLOPE_DEGREES));
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    }

    std::vector<btScalar> coordinates;
    std::vector<int> indices;
    btTriangleIndexVertexArray mesh;
    btBvhTriangleMeshShape level_shape{&mesh, true};
    btCapsuleShape capsule{CROWD_RADIUS, CROWD_HEIGHT - 2 * CROWD_RADIUS};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btDbvtBroadphase broadphase;
    btCollisionObject level;
    btPairCachingGhostObject ghosts[CROWD_SIZE];
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    std::vector<std::unique_ptr<btKinematicCharacterController>> controllers;
};

void *create(const crowd_map *map)
{
    return new bullet_crowd(*map);
}

void place(void *crowd, uint32_t index, const crowd_member *member)
{
    static_cast<bullet_crowd *>(crowd)->place(index, *member);
}

void step(void *crowd, uint32_t index, crowd_member *member)
{
    static_cast<bullet_crowd *>(crowd)->step(index, *member);
}

void destroy(void *crowd)
{
    delete static_cast<bullet_crowd *>(crowd);
}

} // namespace

const crowd_engine BULLET_CROWD = {"Bullet", create, place, step, destroy};

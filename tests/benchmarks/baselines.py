"""Q-learning the ways a user could do it without lakegame. Each gives its steps and seconds."""

import random
import time

import numpy as np

ALPHA, GAMMA, EPSILON = 0.1, 0.6, 0.1


def tables(env):
    """The env's transition dict as dense arrays indexed [state, action, outcome]."""
    model = env.unwrapped.P
    width = max(len(o) for row in model.values() for o in row.values())
    shape = (len(model), len(model[0]), width)
    prob, reward = np.zeros(shape), np.zeros(shape)
    target, done = np.zeros(shape, np.int32), np.zeros(shape, bool)
    for s, row in model.items():
        for a, outcomes in row.items():
            for k, outcome in enumerate(outcomes):
                prob[s, a, k], target[s, a, k], reward[s, a, k], done[s, a, k] = outcome
    starts = np.flatnonzero(env.unwrapped.initial_state_distrib).astype(np.int32)
    return prob.cumsum(2), target, reward, done, starts, env.spec.max_episode_steps or 10**9


def run_gymnasium(env, steps):
    """The loop that tutorials teach."""
    q = np.zeros((env.observation_space.n, env.action_space.n))
    s, _ = env.reset(seed=0)
    began = time.perf_counter()
    for _ in range(steps):
        a = env.action_space.sample() if random.random() < EPSILON else np.argmax(q[s])
        t, r, terminated, truncated, _ = env.step(a)
        q[s, a] += ALPHA * (r + (0 if terminated else GAMMA * np.max(q[t])) - q[s, a])
        s = env.reset()[0] if terminated or truncated else t
    return steps, time.perf_counter() - began


def run_numba(env, steps):
    """The tutorial loop over the transition table under @njit."""
    from numba import njit

    @njit
    def train(cdf, target, reward, done, starts, limit, steps):
        states, actions, width = cdf.shape
        q = np.zeros((states, actions))
        s, age = starts[0], 0
        for _ in range(steps):
            a = np.random.randint(actions) if np.random.random() < EPSILON else np.argmax(q[s])
            u, k = np.random.random(), 0
            while k < width - 1 and u >= cdf[s, a, k]:
                k += 1
            t, over = target[s, a, k], done[s, a, k]
            q[s, a] += ALPHA * (reward[s, a, k] + (0 if over else GAMMA * q[t].max()) - q[s, a])
            s, age = t, age + 1
            if over or age >= limit:
                s, age = starts[np.random.randint(len(starts))], 0
        return q

    model = tables(env)
    train(*model, 1)
    began = time.perf_counter()
    train(*model, steps)
    return steps, time.perf_counter() - began

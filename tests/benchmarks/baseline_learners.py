"""Monte Carlo, SARSA(λ) and Dyna-Q as the textbook gives them, under @njit."""

import time

import numpy as np
from numba import njit

from tests.benchmarks.baselines import ALPHA, EPSILON, GAMMA, tables

LAMBDA, PLANNING_STEPS = 0.9, 10


@njit(inline="always")
def choose(row):
    return np.random.randint(len(row)) if np.random.random() < EPSILON else np.argmax(row)


@njit(inline="always")
def draw(bounds):
    u, k = np.random.random(), 0
    while k < len(bounds) - 1 and u >= bounds[k]:
        k += 1
    return k


@njit
def monte_carlo(cdf, target, reward, done, starts, limit, steps):
    """Every visit, constant α."""
    q, path, paid = np.zeros(cdf.shape[:2]), np.zeros((limit, 2), np.int64), np.zeros(limit)
    s, age = starts[0], 0
    for _ in range(steps):
        a = choose(q[s])
        k = draw(cdf[s, a])
        path[age, 0], path[age, 1], paid[age] = s, a, reward[s, a, k]
        s, over, age = target[s, a, k], done[s, a, k], age + 1
        if over or age >= limit:
            total = 0.0
            for i in range(age - 1, -1, -1):
                total = paid[i] + GAMMA * total
                q[path[i, 0], path[i, 1]] += ALPHA * (total - q[path[i, 0], path[i, 1]])
            s, age = starts[np.random.randint(len(starts))], 0
    return q


@njit
def sarsa_lambda(cdf, target, reward, done, starts, limit, steps):
    """Replacing traces, over the whole table."""
    q, trace = np.zeros(cdf.shape[:2]), np.zeros(cdf.shape[:2])
    values, traces = q.ravel(), trace.ravel()
    s, age = starts[0], 0
    a = choose(q[s])
    for _ in range(steps):
        k = draw(cdf[s, a])
        t, over = target[s, a, k], done[s, a, k]
        b = choose(q[t])
        error = reward[s, a, k] + (0 if over else GAMMA * q[t, b]) - q[s, a]
        trace[s, a] = 1
        for i in range(len(values)):
            values[i] += ALPHA * error * traces[i]
            traces[i] *= GAMMA * LAMBDA
        s, a, age = t, b, age + 1
        if over or age >= limit:
            traces[:] = 0
            s, age = starts[np.random.randint(len(starts))], 0
            a = choose(q[s])
    return q


@njit
def dyna_q(cdf, target, reward, done, starts, limit, steps):
    """The model remembers each pair's last outcome."""
    q, last = np.zeros(cdf.shape[:2]), np.full(cdf.shape[:2], -1)
    seen, count = np.zeros((q.size, 2), np.int64), 0
    s, age = starts[0], 0
    for _ in range(steps):
        a = choose(q[s])
        k = draw(cdf[s, a])
        if last[s, a] < 0:
            seen[count, 0], seen[count, 1] = s, a
            count += 1
        last[s, a] = k
        x, y = np.int64(s), a
        for _ in range(1 + PLANNING_STEPS):
            j = last[x, y]
            future = 0 if done[x, y, j] else GAMMA * q[target[x, y, j]].max()
            q[x, y] += ALPHA * (reward[x, y, j] + future - q[x, y])
            pick = np.random.randint(count)
            x, y = seen[pick, 0], seen[pick, 1]
        s, over, age = target[s, a, k], done[s, a, k], age + 1
        if over or age >= limit:
            s, age = starts[np.random.randint(len(starts))], 0
    return q


def run(name, env, steps):
    train = {"monte-carlo": monte_carlo, "sarsa-lambda": sarsa_lambda, "dyna-q": dyna_q}[name]
    model = tables(env)
    train(*model, 1)
    began = time.perf_counter()
    train(*model, steps)
    return steps, time.perf_counter() - began

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { test } from 'node:test';
import { karst, run, view } from './viewer.mjs';

const { address } = await view('a.world');
const { port } = new URL(address);

/** @param {string} path @param {object} options */
async function ask(path, options = {}) {
    const [reply] = await once(request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
    let body = '';
    for await (const chunk of reply) body += chunk;
    return { status: reply.statusCode, headers: reply.headers, body };
}

test('it listens on 127.0.0.1 alone', async () => {
    await assert.rejects(once(connect(port, '127.0.0.2'), 'connect'), { code: 'ECONNREFUSED' });
});

test('it answers only to the names of this machine', async () => {
    for (const host of [`127.0.0.1:${port}`, `LocalHost:${port}`, 'localhost:9000', 'localhost'])
        assert.equal((await ask('/world', { headers: { host } })).status, 200, host);
    for (const host of [`a.test:${port}`, 'localhost.a.test', '127.0.0.1.a.test', 'localhost:1@a.test']) {
        for (const path of ['/', '/world']) {
            const { status, body } = await ask(path, { headers: { host } });
            assert.equal(status, 403, host);
            assert.doesNotMatch(body, /a\.world|html/);
        }
    }
    assert.ok((await ask('/world', { setHost: false })).status >= 400);
});

test('another site may link to the map, and read nothing', async () => {
    const headers = { 'Sec-Fetch-Site': 'cross-site' };
    const page = await ask('/', { headers });
    assert.equal(page.status, 200);
    assert.match(page.headers['content-security-policy'], /default-src 'self'/);
    assert.equal((await ask('/summary', { headers })).status, 403);
    const preflight = { Origin: 'http://a.test', 'Access-Control-Request-Method': 'GET' };
    const refused = await ask('/world', { method: 'OPTIONS', headers: preflight });
    assert.deepEqual([refused.status, refused.headers['access-control-allow-origin']], [405, undefined]);
});

test('it serves no file, and refuses bad numbers', async () => {
    for (const path of ['/r.toml', '/../a.world', '/%2e%2e/r.toml']) assert.equal((await ask(path)).status, 404, path);
    const paths = ['/cell', '/cell?x=1500&y=0', '/cell?x=-1&y=0', '/cell?x=1e2&y=0', `/cell?y=0&x=${'9'.repeat(99)}`];
    for (const path of [...paths, '/piece?zoom=6&x=0&y=0', '/piece?zoom=-14&x=0&y=0', '/nearest?kind=4&x=0&y=0']) {
        const { status, body } = await ask(path);
        assert.deepEqual([status, /expected a whole number/.test(body)], [400, true], path);
    }
});

test('a file and its recipe give the same pieces at every zoom, to many at once', async () => {
    const made = await view('r.toml', '--seed', '3');
    const paths = Array.from({ length: 19 }, (_, i) => `piece?zoom=${i - 13}&x=${i < 10 ? 0 : 1280}&y=${i * 40}`);
    const pieces = (/** @type {string} */ from) =>
        Promise.all([...paths, 'summary'].map(async (path) => (await fetch(from + path)).json()));
    assert.deepEqual(await pieces(made.address), await pieces(address));
});

test('a port that is taken is refused, and so is what is no world', () => {
    assert.match(run('view', 'a.world', '--port', port).stderr, /cannot listen on port/);
    assert.match(run('view', 'r.toml').stderr, /give --seed/);
    assert.match(run('view', 'cave', '--seed', '1').stderr, /step 3 \(keep_largest\)/);
    karst('verify', 'a.world');
});

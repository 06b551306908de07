// Turns the manual into a static site: docs/, and every file of the project that it links to.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { Marked } from 'marked';
import { getHeadingList, gfmHeadingId } from 'marked-gfm-heading-id';
import { escapeHtml, layout, linkFrom } from './layout.js';

const INDEX = 'docs/README.md';
const isPicture = (path) => /\.(svg|png|jpe?g|gif|webp)$/i.test(path);
const isElsewhere = (href) => /^([a-z][a-z\d+.-]*:|\/\/)/i.test(href);

/**
 * @param root The project's folder. Every other path is from there, with forward slashes.
 * @param alsoFrom Markdown files outside docs/ to include, even if no page links to them.
 * @returns The site's files by name, and a line for each link that leads nowhere.
 */
export function manualSite(root, alsoFrom = []) {
  const inDocs = readdirSync(join(root, 'docs'), { recursive: true })
    .map((name) => `docs/${name.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.md'));
  const files = new Map();
  const pages = new Map();
  const links = [];
  // The loop also visits the paths that are added while it runs.
  const wanted = new Set([...inDocs.sort(), ...alsoFrom]);
  for (const path of wanted) {
    const follow = (href) => {
      const link = resolveLink(root, path, href);
      links.push(link);
      if (!link.exists) return undefined;
      wanted.add(link.to);
      return linkFrom(siteName(path), siteName(link.to)) + (link.anchor && `#${link.anchor}`);
    };
    if (isPicture(path)) files.set(siteName(path), readFileSync(join(root, path)));
    else pages.set(path, { name: siteName(path), ...render(root, path, follow) });
  }
  const contents = contentsOf(pages, links);
  for (const page of pages.values()) files.set(page.name, layout(page, contents));
  const leadsNowhere = ({ exists, to, anchor }) =>
    !exists || (anchor !== '' && !pages.get(to)?.anchors.includes(anchor));
  const broken = links.filter(leadsNowhere).map(({ from, href }) => `${from}: ${href}`);
  return { files, broken };
}

function resolveLink(root, from, href) {
  const [path, anchor = ''] = href.split('#').map((part) => unescape(part));
  const to = path === '' ? from : posix.join(posix.dirname(from), path).replace(/\/$/, '');
  const exists = !to.startsWith('..') && existsSync(join(root, to));
  return { from, href, to: to === 'docs' ? INDEX : to, anchor, exists };
}

/** File servers hide names that begin with a dot or an underscore, so no part of a name does. */
function siteName(path) {
  if (path === INDEX) return 'index.html';
  const name = (path.startsWith('docs/') ? path.slice('docs/'.length) : `files/${path}`)
    .replace(/[^\w./-]/g, '-')
    .replace(/(^|\/)[._-]/g, '$1dot-');
  return isPicture(path) ? name : `${name.replace(/\.md$/, '')}.html`;
}

/** `follow` gives a link's address in the site, or undefined if it leads nowhere. */
function render(root, path, follow) {
  const file = join(root, path);
  const titled = (html) => ({
    title: path,
    anchors: [],
    html: `<h1>${escapeHtml(path)}</h1>\n${html}`,
  });
  if (statSync(file).isDirectory()) {
    // Subfolders are only named, or a link to src/ would bring in all of the source.
    const items = readdirSync(file, { withFileTypes: true }).map((entry) => {
      const text = escapeHtml(entry.name);
      if (!entry.isFile()) return `<li>${text}/</li>`;
      const href = follow(encodeURIComponent(`${posix.basename(path)}/${entry.name}`));
      return `<li><a href="${href}">${text}</a></li>`;
    });
    return titled(`<ul>${items.join('\n')}</ul>`);
  }
  const text = readFileSync(file, 'utf8');
  if (path.endsWith('.md')) return { title: path, ...renderMarkdown(text, follow) };
  if (text.includes('\0')) return titled('<p>This file is not text, so it cannot be shown.</p>');
  return titled(`<pre tabindex="0"><code>${escapeHtml(text)}</code></pre>`);
}

function renderMarkdown(text, follow) {
  const walkTokens = (token) => {
    if (!['link', 'image'].includes(token.type) || isElsewhere(token.href)) return;
    const href = follow(token.href);
    if (href === undefined) token.type = 'text';
    else token.href = href;
  };
  // What scrolls sideways can take the focus, so that the arrow keys scroll it too.
  const html = new Marked(gfmHeadingId(), { walkTokens })
    .parse(text)
    .replaceAll('<table>', '<div class="table" tabindex="0"><table>')
    .replaceAll('</table>', '</table></div>')
    .replaceAll('<pre>', '<pre tabindex="0">');
  const headings = getHeadingList();
  const anchors = headings.map(({ id }) => id);
  return { html, anchors, ...(headings.length > 0 && { title: headings[0].raw }) };
}

/** The guides and the glossary come in the index's order, and the reference by title. */
function contentsOf(pages, links) {
  const fromIndex = links.filter(({ from }) => from === INDEX).map(({ to }) => to);
  const paths = [...new Set([...fromIndex, ...pages.keys()])].filter((path) => pages.has(path));
  const matching = (pattern) =>
    paths.filter((path) => pattern.test(path)).map((path) => pages.get(path));
  const byTitle = (a, b) => a.title.localeCompare(b.title, 'en');
  return {
    Guides: matching(/^docs\/(?!README)[^/]+\.md$/),
    Reference: matching(/^docs\/reference\/.+\.md$/).sort(byTitle),
  };
}

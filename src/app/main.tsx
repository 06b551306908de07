import { render } from 'preact';
import { App } from './components/app.tsx';
import { connectToHost } from './client/host-connection.ts';
import { createPage } from './shell/page.ts';
import { listenForShortcuts } from './shell/shortcuts.ts';
import { loadTool } from './tools/index.ts';
import './styles/base.css';
import './styles/layout.css';
import './styles/picker.css';
import './styles/stage.css';
import './styles/panels.css';
import './styles/devices.css';

const page = createPage(connectToHost, loadTool);
listenForShortcuts(page);
void page.router.open(location.search);
addEventListener('popstate', () => void page.router.open(location.search));
render(<App {...page} />, document.getElementById('app') ?? document.body);

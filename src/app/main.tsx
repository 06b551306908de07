import { render } from 'preact';
import { App } from './components/app.tsx';
import { connectToHost } from './client/host-connection.ts';
import { Model } from './model.ts';
import { listenForShortcuts } from './shell/shortcuts.ts';
import './styles/base.css';
import './styles/layout.css';
import './styles/picker.css';
import './styles/stage.css';
import './styles/panels.css';
import './styles/devices.css';

const model = new Model(connectToHost);
listenForShortcuts(model);
void model.openAddress(location.search);
addEventListener('popstate', () => void model.openAddress(location.search));
render(<App model={model} />, document.getElementById('app') ?? document.body);

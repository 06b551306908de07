// Help opens in a tab of its own. Closing that tab leads back to the user's scene and devices,
// whereas following the link would start a second Tactum, which finds the ports in use.
const KEY = 'tactum.help-tab';
const back = document.querySelector('a.back');
const cameFrom = document.referrer.replace(/(index\.html)?(\?.*)?$/, '');
if (cameFrom === back.href) sessionStorage.setItem(KEY, 'yes');
// If the browser refuses to close the tab, it follows the link.
back.addEventListener('click', () => sessionStorage.getItem(KEY) && window.close());
